#include "base/numbers.h"

#include <gtest/gtest.h>

#include <bit>
#include <climits>
#include <cmath>
#include <random>

namespace tusk {
namespace {

using Kind = ParsedNumber::Kind;

TEST(FormatInt, CoversTheWholeRange) {
    EXPECT_EQ(format_int(0).view(), "0");
    EXPECT_EQ(format_int(INT64_MIN).view(), "-9223372036854775808");
}

TEST(FormatDouble, RoundsToThePrecision) {
    EXPECT_EQ(format_double(0.1 + 0.2, 14).view(), "0.3");
    EXPECT_EQ(format_double(0.1 + 0.2, -1).view(), "0.30000000000000004");
    EXPECT_EQ(format_double(0.1, 17).view(), "0.10000000000000001");
    EXPECT_EQ(format_double(-1234.5, 14).view(), "-1234.5");
    EXPECT_EQ(format_double(12.0, 0).view(), "1.0E+1");
}

TEST(FormatDouble, UsesAnExponentForLargeAndSmallValues) {
    EXPECT_EQ(format_double(1e13, 14).view(), "10000000000000");
    EXPECT_EQ(format_double(1e14, 14).view(), "1.0E+14");
    EXPECT_EQ(format_double(1e25, -1).view(), "1.0E+25");
    EXPECT_EQ(format_double(0.0001, 14).view(), "0.0001");
    EXPECT_EQ(format_double(0.000015, 14).view(), "1.5E-5");
}

TEST(FormatDouble, NamesSpecialValues) {
    EXPECT_EQ(format_double(-0.0, 14).view(), "-0");
    EXPECT_EQ(format_double(-INFINITY, 14, true).view(), "-INF");
    EXPECT_EQ(format_double(NAN, 14, true).view(), "NAN");
}

TEST(FormatDouble, ForcesAFractionOnlyOnWholeNumbers) {
    EXPECT_EQ(format_double(100.0, -1, true).view(), "100.0");
    EXPECT_EQ(format_double(-0.0, -1, true).view(), "-0.0");
    EXPECT_EQ(format_double(1.5, -1, true).view(), "1.5");
}

TEST(FormatDouble, ReadsBackAtTheShortestAndTheLargestPrecision) {
    std::mt19937_64 random(1);
    for (int i = 0; i < 2000; ++i) {
        const auto value = std::bit_cast<double>(random());
        if (!std::isfinite(value)) continue;
        EXPECT_EQ(parse_double_prefix(format_double(value, -1).view()), value);
        EXPECT_EQ(parse_double_prefix(format_double(value, INT_MAX).view()), value);
    }
}

TEST(ParseNumber, AllowsSurroundingWhitespace) {
    const ParsedNumber number = parse_number(" \n+012\t");
    EXPECT_EQ(number.kind, Kind::Int);
    EXPECT_EQ(number.int_value, 12);
    EXPECT_FALSE(number.trailing_data);
}

TEST(ParseNumber, FlagsTrailingData) {
    for (const char* text : {"1e", "1e+", "1 x", "1x"}) {
        EXPECT_EQ(parse_number(text).kind, Kind::Int) << text;
        EXPECT_TRUE(parse_number(text).trailing_data) << text;
    }
}

TEST(ParseNumber, ReadsFloats) {
    for (const char* text : {"5.", ".5e1", "50E-1", "+5.0 "}) {
        const ParsedNumber number = parse_number(text);
        EXPECT_EQ(number.kind, Kind::Float) << text;
        EXPECT_EQ(number.float_value, 5.0) << text;
        EXPECT_FALSE(number.trailing_data || number.overflowed) << text;
    }
    EXPECT_EQ(parse_number("-1e999").float_value, -INFINITY);
}

TEST(ParseNumber, OverflowsToFloat) {
    EXPECT_EQ(parse_number("-9223372036854775808").int_value, INT64_MIN);
    EXPECT_TRUE(parse_number("9223372036854775808").overflowed);
    EXPECT_EQ(parse_number("9223372036854775808").float_value, 0x1p63);
}

TEST(ParseNumber, RejectsOtherText) {
    for (const char* text : {"", " ", "-", ".", "+-1", "- 1", "e5", "inf", "nan"}) {
        EXPECT_EQ(parse_number(text).kind, Kind::None) << text;
    }
}

TEST(ParseCanonicalInt, AcceptsOnlyTheTextAnIntegerPrintsAs) {
    int64_t value = 0;
    EXPECT_TRUE(parse_canonical_int("0", value));
    EXPECT_TRUE(parse_canonical_int("-9223372036854775808", value));
    EXPECT_EQ(value, INT64_MIN);
    for (const char* text : {"", "-", "-0", "01", "+1", " 1", "1 ", "1.0", "9223372036854775808"}) {
        EXPECT_FALSE(parse_canonical_int(text, value)) << text;
    }
}

TEST(ParseDoublePrefix, SaysWhereItStopped) {
    size_t consumed = 0;
    EXPECT_EQ(parse_double_prefix("-1.5e2px", &consumed), -150.0);
    EXPECT_EQ(consumed, 6U);
    EXPECT_EQ(parse_double_prefix("0x10", &consumed), 0.0);
    EXPECT_EQ(consumed, 1U);
    EXPECT_EQ(parse_double_prefix("-inf", &consumed), 0.0);
    EXPECT_EQ(consumed, 0U);
}

}  // namespace
}  // namespace tusk
