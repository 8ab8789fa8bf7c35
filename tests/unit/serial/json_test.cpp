#include "support.h"
#include "tusk/serial_c.h"

namespace tusk::serial {
namespace {

TEST(Json, WritesPlainDataPlainly) {
    EXPECT_EQ(to_json(R"(a:2:{s:4:"$ref";a:3:{i:0;d:1;i:1;N;i:2;d:0.10000000000000001;}i:7;s:2:"é";})"),
              R"({"$ref":[1.0,null,0.10000000000000001],"7":"é"})");
}

TEST(Json, TagsTheRest) {
    EXPECT_EQ(to_json(R"(O:1:"X":1:{s:1:"p";r:1;})"),
              R"({"$php":"object","class":"X","properties":{"p":{"$php":"same-object","number":1}}})");
    EXPECT_EQ(to_json("s:1:\"\xFF\";"), R"({"$php":"bytes","hex":"FF"})");
}

TEST(Json, KeepsFloatsAndSessionsExactly) {
    for (const std::string text :
         {"INF", "-INF", "NAN", "-0", "1.0E+25", "1.50", ".5", "731904628815520463", "1e5", "1.0"}) {
        EXPECT_EQ(from_json(to_json("d:" + text + ";")), "d:" + text + ";");
    }
    for (const char* data : {"", "0|N;", "a|i:1;a|R:1;"}) EXPECT_EQ(from_json(to_json(data, kSession), kSession), data);
}

TEST(Json, ReadsFilesAsPeopleSaveThem) {
    EXPECT_EQ(from_json("\xEF\xBB\xBF[\r\n\"\\ud83d\\udcda é\", 1e3, 9223372036854775807]\r\n"),
              R"(a:3:{i:0;s:7:"📚 é";i:1;d:1000;i:2;i:9223372036854775807;})");
}

TEST(Json, NamesWhatItCannotConvert) {
    const std::pair<std::string, const char*> cases[] = {
        {"9223372036854775808", "64 bits"},
        {"-99999999999999999999", "64 bits"},
        {"\xFF\xFE[\0]\0"s, "UTF-16"},
        {"\"\xE9\"", "UTF-8"},
        {R"({"a":1,"a":2})", "duplicate"},
        {R"({"$php":"thing"})", "unknown"},
        {R"({"$php":"float","text":"1;i:2"})", "not a float"},
        {std::string(100000, '['), "depth"},
    };
    for (const auto& item : cases)
        EXPECT_TRUE(mentions(error_of([&] { from_json(item.first); }), item.second)) << item.second;
}

TEST(Json, RoundTripsRandomGraphs) {
    for (unsigned seed = 0; seed < 2000; ++seed) {
        const std::string data = RandomGraph(seed).document.write();
        ASSERT_EQ(from_json(to_json(data)), data) << "seed " << seed;
    }
}

TEST(CApi, GivesOutputOrAnError) {
    tusk_serial_result* result = tusk_serial_to_json("a|b:1;", 6, TUSK_SERIAL_SESSION);
    size_t size = 0;
    EXPECT_EQ(tusk_serial_error(result), nullptr);
    EXPECT_STREQ(tusk_serial_output(result, &size), R"({"a":true})");
    tusk_serial_free(result);

    result = tusk_serial_check("N;x", 3, 0);
    EXPECT_STREQ(tusk_serial_error(result), "offset 2: extra bytes follow the value");
    EXPECT_EQ(tusk_serial_error_offset(result), 2U);
    tusk_serial_free(result);
}

}  // namespace
}  // namespace tusk::serial
