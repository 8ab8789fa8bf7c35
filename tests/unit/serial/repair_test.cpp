#include "support.h"

namespace tusk::serial {
namespace {

/// What a text editor's "replace all" does.
std::string replace_blindly(std::string text, const std::string& from, const std::string& to) {
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

std::string list(const std::vector<std::string>& values) {
    std::string data = "a:" + std::to_string(values.size()) + ":{";
    for (size_t i = 0; i < values.size(); ++i) data += "i:" + std::to_string(i) + ";" + values[i];
    return data + "}";
}

void expect_mended(const std::string& data, const std::string& new_text = "much-longer-than-before",
                   const Options& options = {}) {
    EXPECT_EQ(repair(replace_blindly(data, "old", new_text), options).bytes,
              replace(data, {"old", new_text}, options).bytes);
}

TEST(Repair, ReportsEachChange) {
    const Rewritten result = repair(R"(a:1:{s:9:"k";s:1:"value";})");
    EXPECT_EQ(result.bytes, R"(a:1:{s:1:"k";s:5:"value";})");
    ASSERT_EQ(result.notes.size(), 2U);
    EXPECT_EQ(result.notes[1].offset, 15U);
    EXPECT_EQ(result.notes[1].message, "string length 1 changed to 5");
}

TEST(Repair, SeesThroughTextThatLooksLikeAnEnd) {
    for (const char* text :
         {R"(old{content:"";})", R"(old";i:5; no)", R"(s:2:"hi"; old)", R"(old a:1:{s:1:"k";s:1:"v";} old)"}) {
        expect_mended(list({str(text), str(text)}));
        expect_mended(list({str(list({str(text), str(text)})), "N;"}));
    }
}

TEST(Repair, MendsNestedValuesSessionsAndPayloads) {
    expect_mended(str(str(list({str("old")}))));
    expect_mended(list({str("a|" + str("old") + "b|" + str("old"))}));
    expect_mended(list({R"(C:1:"X":10:{s:3:"old";})", str("old")}));
    expect_mended("a|" + str("old|") + "b|" + list({str("old")}), "x", kSession);
}

TEST(Repair, IsNotMisledByALengthThatLandsOnAnInnerQuote) {
    expect_mended(list({str(list({str("old")})), "N;"}), "oldest");
}

TEST(Repair, RestoresNuls) {
    EXPECT_EQ(repair(R"(O:1:"X":2:{s:4:"*a";N;s:4:"Xb";N;})").bytes,
              "O:1:\"X\":2:{s:4:\"\0*\0a\";N;s:4:\"\0X\0b\";N;}"s);
    EXPECT_TRUE(mentions(error_of([] { repair(R"(O:1:"X":1:{s:8:"Baseid";N;})"); }), "ambiguous"));
}

TEST(Repair, NeverSwallowsNeighboursOrChangesCounts) {
    EXPECT_THROW(repair(R"(a:1:{i:0;s:9:"red";i:1;s:3:"tan";})"), Error);
    EXPECT_THROW(repair(R"(a:2:{i:0;s:9:"red";})"), Error);
}

TEST(Repair, RefusesEveryTruncation) {
    const std::string data = list({str(list({list({str("x")}), str("y")}))});
    for (size_t size = 0; size < data.size(); ++size) EXPECT_THROW(repair(data.substr(0, size)), Error) << size;
}

TEST(Repair, UndoesABlindReplacementOrRefuses) {
    std::mt19937 random(1);
    const char* const texts[] = {"old", "see old/a and old/b", R"(p{content:"old";} q{})", "plain", ""};
    int refused = 0;
    for (int round = 0; round < 2000; ++round) {
        std::vector<std::string> values;
        for (unsigned count = 1 + random() % 6; count > 0; --count) {
            values.push_back(str(texts[random() % std::size(texts)]));
            if (random() % 4 == 0) values = {random() % 2 == 0 ? list(values) : str(list(values))};
        }
        try {
            expect_mended(list(values), std::string(random() % 30, 'n'));
        } catch (const Error&) {
            ++refused;  // A wrong length landed on the end of another string.
        }
    }
    EXPECT_LT(refused, 100);
}

}  // namespace
}  // namespace tusk::serial
