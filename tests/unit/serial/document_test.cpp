#include "support.h"

namespace tusk::serial {
namespace {

TEST(Document, KeepsUnusualSpellings) {
    for (const char* data : {R"(a:03:{i:+0;d:0.10000000000000001;S:1:"\61";s:01:"b";i:2;R:02;})",
                             R"(a:3:{i:0;O:1:"X":+0:{}i:1;r:2;i:2;R:3;})", "i:99999999999999999999;", "d:NAN;",
                             R"(a:2:{i:0;C:1:"X":4:{i:1;}i:1;R:3;})"}) {
        EXPECT_EQ(Document::read(data).write(), data);
    }
}

TEST(Document, RenumbersAfterAnEdit) {
    const Document document = Document::read(R"(a:4:{i:0;N;i:1;O:1:"X":1:{s:1:"p";d:1.50;}i:2;r:3;i:3;R:4;})");
    document.root().entries.erase(document.root().entries.begin());
    document.root().find(2)->find_property("p")->real = 2.5;
    EXPECT_EQ(document.write(), R"(a:3:{i:1;O:1:"X":1:{s:1:"p";d:2.5;}i:2;r:2;i:3;R:3;})");
}

TEST(Document, BuildsCycles) {
    Document document;
    Node* node = document.add({.kind = Kind::Object, .text = "Ring"});
    node->entries.push_back({mangle({"next", Visibility::Protected}), node});
    document.set_root(node);
    EXPECT_EQ(document.write(), "O:4:\"Ring\":1:{s:7:\"\0*\0next\";r:1;}"s);
}

TEST(Document, RefusesAnArrayThatHoldsItselfByValue) {
    const Document document;
    document.root() = {.kind = Kind::Array, .entries = {{0, &document.root()}}};
    EXPECT_THROW(document.write(), Error);
}

TEST(Document, SharesNumbersAcrossASession) {
    const char* data = R"(user|O:1:"U":0:{}last|r:1;)";
    const Document document = Document::read(data, kSession);
    EXPECT_EQ(document.root().find("user"), document.root().find("last"));
    EXPECT_EQ(document.write(), data);
}

TEST(Document, RoundTripsRandomGraphs) {
    for (unsigned seed = 0; seed < 2000; ++seed) {
        const std::string data = RandomGraph(seed).document.write();
        ASSERT_EQ(Document::read(data).write(), data) << "seed " << seed;
    }
}

}  // namespace
}  // namespace tusk::serial
