// The date and time formats that PHP documents for strtotime(). The longest match wins, then the earliest rule.
#include "ext/date/phrases.h"

namespace tusk::ext::date {

Match match_phrase(const char* text) {
    const auto* const start = reinterpret_cast<const unsigned char*>(text);
    const unsigned char* cursor = start;
    const unsigned char* marker = nullptr;
    const auto is = [&](Phrase phrase) { return Match{phrase, static_cast<size_t>(cursor - start)}; };
    const auto fields = [&](std::string_view layout) {
        return Match{Phrase::Fields, static_cast<size_t>(cursor - start), layout};
    };

    /*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = cursor;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    digit = [0-9];
    space = ([ \t] | "\xc2\xa0" | "\xe2\x80\xaf")+;
    frac = "." digit+;

    h12 = "0"? [1-9] | "1" [0-2];
    h24 = [01]? digit | "2" [0-4];
    HH = [01] digit | "2" [0-4];
    min = [0-5]? digit;
    MM = [0-5] digit;
    sec = min | "60";
    SS = MM | "60";
    meridian = [AaPp] "."? [Mm] "."? [\x00\t ];
    zone_name = "("? [A-Za-z]{1,6} ")"? | [A-Z] [a-z]+ [_a-z-]* ([_/-] [A-Za-z_]+)+;
    offset = "GMT"? [+-] (h24 (":"? min)? | HH MM SS | HH ":" MM ":" SS);
    zone = zone_name | offset;

    day = ([0-2]? digit | "3" [01]) ("st" | "nd" | "rd" | "th")?;
    DD = [0-2] digit | "3" [01];
    month = "0"? digit | "1" [0-2];
    mm = "0" digit | "1" [0-2];
    year = digit{1,4};
    YY = digit{2};
    YYYY = digit{4};
    day_of_year = "00" [1-9] | "0" [1-9] digit | [12] digit digit | "3" [0-5] digit | "36" [0-6];
    week = "0" [1-9] | [1-4] digit | "5" [0-3];

    month_short = 'jan' | 'feb' | 'mar' | 'apr' | 'may' | 'jun' | 'jul' | 'aug' | 'sep' | 'sept' | 'oct' | 'nov' | 'dec';
    month_word = month_short | 'january' | 'february' | 'march' | 'april' | 'june' | 'july' | 'august' | 'september'
        | 'october' | 'november' | 'december';
    month_name = month_word | "I" | "II" | "III" | "IV" | "V" | "VI" | "VII" | "VIII" | "IX" | "X" | "XI" | "XII";
    day_name = ('sun' | 'mon' | 'tues' | 'wednes' | 'thurs' | 'fri' | 'satur') 'day' 's'?
        | 'sun' | 'mon' | 'tue' | 'wed' | 'thu' | 'fri' | 'sat';
    day_word = day_name | 'weekday' 's'?;

    ordinal = 'first' | 'second' | 'third' | 'fourth' | 'fifth' | 'sixth' | 'seventh' | 'eight' | 'eighth' | 'ninth'
        | 'tenth' | 'eleventh' | 'twelfth';
    direction = 'next' | 'last' | 'previous' | 'this';
    unit = 'ms' | "\xc2\xb5" 's' | 'weeks' | day_word
        | ('msec' | 'millisecond' | "\xc2\xb5" 'sec' | 'microsecond' | 'usec' | 'sec' | 'second' | 'min' | 'minute'
           | 'hour' | 'day' | 'fortnight' | 'forthnight' | 'month' | 'year') 's'?;

    short12 = h12 [:.] MM space? meridian;
    long12 = h12 [:.] min [:.] SS space? meridian;
    short24 = 't'? h24 [:.] min;
    long24 = short24 [:.] sec;
    long24_zone = short24 [:.] SS space? zone;
    month_day = month_name [ .\t-]* day [,.stndrh\t ]+;

    * { return is(Phrase::Unexpected); }
    [\x00\n .,\t] | space | 'now' { return is(Phrase::Filler); }
    'ago' { return is(Phrase::Ago); }
    'yesterday' { return is(Phrase::Yesterday); }
    'midnight' | 'today' { return is(Phrase::Today); }
    'tomorrow' { return is(Phrase::Tomorrow); }
    'noon' { return is(Phrase::Noon); }
    "@" "-"? digit+ ("." digit{0,6})? { return is(Phrase::Timestamp); }
    ('first' | 'last') ' day of' { return is(Phrase::FirstOrLastDayOf); }
    ('back' | 'front') ' of ' h24 (space? meridian)? { return is(Phrase::BackOrFrontOf); }
    (ordinal | direction) space day_name space 'of' { return is(Phrase::WeekdayOf); }

    h12 space? meridian | short12 | long12 { return fields("Tca"); }
    h12 ":" MM ":" SS [:.] digit+ meridian { return fields("Thisfa"); }
    't' h24 | short24 | long24 frac? { return fields("Tc"); }
    't'? HH MM { return is(Phrase::BareTime); }
    't'? HH MM SS { return fields("This"); }

    month "/" day { return fields("Dmd"); }
    month "/" day "/" year { return fields("Dmdy"); }
    [+-]? YYYY "-" mm "-" DD | [+-] digit{5,19} "-" mm "-" DD { return fields("DXmd"); }
    YYYY "/" mm "/" DD "/"? | YYYY "/" month "/" day { return fields("DYmd"); }
    YYYY "-" month { return fields("DYm1"); }
    year "-" month "-" day { return fields("Dymd"); }
    day [ \t.-]* month_name [ .-]* year { return fields("DdMy"); }
    day [.\t-] month [.-] YYYY | day [.\t] month "." YY { return fields("Ddmy"); }
    month_name [ .\t-]* YYYY { return fields("DMY1"); }
    YYYY [ .\t-]* month_name { return fields("DYM1"); }
    month_day year { return fields("DMdy"); }
    month_day | month_name [ .\t-]* day [\x00] { return fields("DMd"); }
    day [ .\t-]* month_name { return fields("DdM"); }
    YYYY mm DD { return fields("DYmd"); }

    // XML-RPC, SOAP, WDDX and EXIF
    YYYY mm DD ("T" h24 ":" MM ":" SS | 't' h24 MM SS)
        | YYYY "-" mm "-" DD "T" HH ":" MM ":" SS frac offset?
        | YYYY "-" month "-" day "T" h24 ":" min ":" sec
        | YYYY ":" mm ":" DD " " HH ":" MM ":" SS { return fields("TDYmdcz"); }
    YYYY [.-]? day_of_year { return fields("DYj"); }
    month_short "-" DD "-" year { return fields("DMdy"); }
    year "-" month_short "-" DD { return fields("DyMd"); }
    YYYY "-"? "W" week ("-"? [0-7])? { return fields("DYW"); }
    // The common log format
    day "/" month_short "/" YYYY ":" HH ":" MM ":" SS space offset { return fields("TDdMYcz"); }
    YYYY { return fields("Y"); }

    day_word { return is(Phrase::Weekday); }
    direction space 'week' { return is(Phrase::RelativeWeek); }
    (ordinal | direction) space unit { return is(Phrase::RelativeWords); }
    month_word { return fields("DM"); }
    zone { return is(Phrase::Zone); }
    month_day (short12 | long12) { return fields("DMdTca"); }
    month_day (short24 | long24 | long24_zone) { return fields("DMdTcz"); }
    [+-]* [ \t]* digit{1,13} space? (unit | 'week') { return is(Phrase::RelativeNumber); }
    */
}

}  // namespace tusk::ext::date
