#include "ext/standard/ini/lexer.h"

namespace tusk::ext {

IniToken scan_ini(const char* start, IniPlace place) {
    using enum IniToken::Kind;
    const auto* const first = reinterpret_cast<const unsigned char*>(start);
    const unsigned char* cursor = first;
    const unsigned char* marker = first;
    const auto token = [&](IniToken::Kind kind) { return IniToken{kind, {start, static_cast<size_t>(cursor - first)}}; };

    /*!re2c
        re2c:yyfill:enable = 0;
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYCURSOR = cursor;
        re2c:define:YYMARKER = marker;

        blank = [ \t];
        newline = "\r\n" | [\r\n];
        comment = ";" [^\r\n\x00]*;
        word = [a-zA-Z_] [a-zA-Z0-9_]*;
        number = "-"? [0-9]+ | [0-9]* "." [0-9]+ | [0-9]+ "." [0-9]*;
        escaped = "\\" [^\x00];
        dollar = "$" ([^{\x00] | escaped);
        label = [^=\n\r\t;&|^$~(){}!"[\x00];
    */
    /*!rules:re2c:anywhere
        "\x00" { return {End, {start, 0}}; }
        *      { return token(Symbol); }
    */
    /*!rules:re2c:keywords
        blank* (comment newline? | newline)       { return token(EndOfLine); }
        ('true' | 'on' | 'yes') blank*            { return token(True); }
        ('false' | 'off' | 'no' | 'none') blank*  { return token(False); }
        'null' blank*                             { return token(Null); }
        blank+                                    { return token(Blanks); }
    */
    /*!rules:re2c:operands
        "${"                { return token(VariableStart); }
        ['] [^'\x00]* [']   { return token(SingleQuoted); }
        word                { return token(Word); }
        number              { return token(Number); }
    */
    switch (place) {
        case IniPlace::LineStart:
            /*!local:re2c
                !use:keywords;
                (label \ [ ]) label* { return token(Text); }
                !use:anywhere;
            */
        case IniPlace::Value:
            /*!local:re2c
                !use:keywords;
                !use:operands;
                ([^$= \t\n\r;&|^~()!"'\x00] | dollar)+ { return token(Text); }
                !use:anywhere;
            */
        case IniPlace::Brackets:
            /*!local:re2c
                !use:operands;
                blank+ { return token(Blanks); }
                ([^$\n\r;"'\]\\\x00] | escaped | dollar)+ { return token(Text); }
                !use:anywhere;
            */
        case IniPlace::Fallback:
            /*!local:re2c
                !use:operands;
                ([^$\n\r;"'}\\\x00] | escaped | dollar)+ { return token(Text); }
                !use:anywhere;
            */
        case IniPlace::DoubleQuotes:
            /*!local:re2c
                "${" { return token(VariableStart); }
                [^$"\\\x00]+ | escaped | [$\\] { return token(Text); }
                !use:anywhere;
            */
        case IniPlace::VariableName:
            /*!local:re2c
                ":-" { return token(FallbackStart); }
                (label \ [:])+ | ":" { return token(Text); }
                !use:anywhere;
            */
    }
    return {End, {start, 0}};
}

}  // namespace tusk::ext
