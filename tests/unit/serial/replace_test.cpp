#include "support.h"

namespace tusk::serial {
namespace {

struct DumpResult {
    std::string output;
    std::vector<size_t> reported_lines;
    size_t broken = 0;
};

DumpResult rewrite_dump(std::string_view dump, const Substitution& substitution = {"old", "newer"}) {
    DumpResult result;
    const SqlStreams streams{
        .read =
            [&](char* buffer, size_t size) {
                size = dump.copy(buffer, size);
                dump.remove_prefix(size);
                return size;
            },
        .write = [&](std::string_view bytes) { result.output += bytes; },
        .report = [&](size_t line, std::string_view) { result.reported_lines.push_back(line); },
    };
    result.broken = replace_in_sql(streams, substitution);
    return result;
}

TEST(Replace, ChangesValuesButNotKeysOrNames) {
    EXPECT_EQ(replace(R"(O:3:"old":2:{s:3:"old";s:10:"s:3:"old";";i:1;S:3:"\6fld";})", {"old", "newer"}).bytes,
              R"(O:3:"old":2:{s:3:"old";s:12:"s:5:"newer";";i:1;s:5:"newer";})");
}

TEST(Replace, EntersOnlyPayloadsThatItCanRead) {
    EXPECT_EQ(replace(R"(C:1:"X":10:{s:3:"old";})", {"old", ""}).bytes, R"(C:1:"X":7:{s:0:"";})");
    const Rewritten opaque = replace(R"(C:1:"X":5:{3|old})", {"old", ""});
    EXPECT_EQ(opaque.bytes, R"(C:1:"X":5:{3|old})");
    EXPECT_EQ(opaque.notes.size(), 1U);
}

TEST(Replace, RefusesBrokenDataAndEmptyText) {
    EXPECT_THROW(replace(R"(s:4:"old";)", {"old", "x"}), Error);
    EXPECT_THROW(replace("N;", {"", "x"}), Error);
}

TEST(Replace, IsUndoneByTheReverseOnRandomGraphs) {
    for (unsigned seed = 0; seed < 1000; ++seed) {
        const std::string data = str(RandomGraph(seed).document.write());
        ASSERT_EQ(replace(replace(data, {"old", "\";quite new"}).bytes, {"\";quite new", "old"}).bytes, data) << seed;
    }
}

TEST(SqlDump, SkipsCommentsAndNames) {
    EXPECT_EQ(rewrite_dump("-- it's old\n# 'old'\n/* 'old' */ `'old'` 1--'old' /*!1 \"old\" */ -- '").output,
              "-- it's old\n# 'old'\n/* 'old' */ `'old'` 1--'newer' /*!1 \"newer\" */ -- '");
}

TEST(SqlDump, EscapesAsTheDumpDoes) {
    const Substitution quotes{"old", "'\""};
    EXPECT_EQ(rewrite_dump(R"('old\t')", quotes).output, R"('\'\"\t')");
    EXPECT_EQ(rewrite_dump(R"('it''s "old"','old')", quotes).output, R"('it''s "''""','''"')");
    EXPECT_EQ(rewrite_dump(R"('\%\\%')", {"%", "n"}).output, R"('\\n\\n')");
}

TEST(SqlDump, FollowsTheDeclaredMode) {
    EXPECT_EQ(rewrite_dump(R"(SET SQL_MODE='ANSI,NO_BACKSLASH_ESCAPES'; "old" 'old\' 'old')").output,
              R"(SET SQL_MODE='ANSI,NO_BACKSLASH_ESCAPES'; "old" 'newer\' 'newer')");
}

TEST(SqlDump, RewritesHexadecimalLiteralsAndSessions) {
    EXPECT_EQ(rewrite_dump(R"(0x6F6C64,x'6f6c64','old|s:3:"old";')").output,
              R"(0x6E65776572,x'6e65776572','old|s:5:"newer";')");
}

TEST(SqlDump, LeavesBrokenDataAndReportsItsLine) {
    const DumpResult result = rewrite_dump("'old',\n'a:1:{i:0;s:9:\"old\";}',\n'a:1:{'");
    EXPECT_EQ(result.output, "'newer',\n'a:1:{i:0;s:9:\"old\";}',\n'a:1:{'");
    EXPECT_EQ(result.reported_lines, std::vector<size_t>{2});
    EXPECT_EQ(result.broken, 1U);
}

TEST(SqlDump, RefusesTruncatedAndCompressedDumps) {
    EXPECT_TRUE(mentions(error_of([] { rewrite_dump("\n('old"); }), "line 2"));
    EXPECT_TRUE(mentions(error_of([] { rewrite_dump("\x1F\x8B\x08"); }), "compressed"));
}

TEST(SqlDump, GivesTheSameResultWhereverItsWindowEnds) {
    const std::string sql = "'a long one, o\\ld''s' -- '\n0x6F6C64 /* ' */ 'old'";
    const std::string expected = rewrite_dump(sql).output;
    for (size_t split = 0; split < sql.size(); ++split) {
        const std::string padding((size_t{256} << 10) - split, ' ');
        ASSERT_EQ(rewrite_dump(padding + sql).output.substr(padding.size()), expected) << split;
    }
    const std::string large(1 << 20, 'x');
    EXPECT_TRUE(rewrite_dump("'" + large + "old'").output == "'" + large + "newer'");
}

}  // namespace
}  // namespace tusk::serial
