// The regular parts of the lexer. The NUL after the source is the sentinel, so no pattern may run over a NUL.
#include "syntax/lexer.h"

namespace tusk::syntax {

/*!re2c
    re2c:api:style = free-form;
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = cursor_;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;
    re2c:sentinel = 0;

    label_start = [a-zA-Z_\x80-\xff];
    label_part = label_start | [0-9];
    label = label_start label_part*;
    newline = "\r\n" | [\r\n];
    blanks = [ \t]*;
    space = [ \t\r\n];

    block_comment = "/" "*" [^*\x00]* "*"+ ([^*/\x00] [^*\x00]* "*"+)* "/";
    line_comment = ("//" | "#" [^[\r\n\x00]) [^\r\n\x00]* [\r\n] | "#" [\r\n];
    gap = space | block_comment | line_comment;

    digits = [0-9]+ ("_" [0-9]+)*;
    integer = digits
            | '0x' [0-9a-fA-F]+ ("_" [0-9a-fA-F]+)*
            | '0b' [01]+ ("_" [01]+)*
            | '0o' [0-7]+ ("_" [0-7]+)*;
    fraction = digits? "." digits | digits ".";
    float = fraction | (digits | fraction) 'e' [+-]? digits;

    punctuation = [;:,.|^+/*=%!~$<>?@()[-];
*/

TokenId Lexer::scan_code() {
    const char* marker = nullptr;
    for (;;) {
        /*!re2c
        space+ {
            multiline(T_WHITESPACE);
            if (whitespace_ == Whitespace::Keep) return T_WHITESPACE;
            start_token();
            continue;
        }
        "#" | "//"         { return finish_line_comment(); }
        "/" "*"            { return finish_block_comment(T_COMMENT); }
        "/" "**" space     { return finish_block_comment(T_DOC_COMMENT); }
        "?>" newline?      { state_ = State::Html; return multiline(T_CLOSE_TAG); }

        'include'          { return T_INCLUDE; }
        'include_once'     { return T_INCLUDE_ONCE; }
        'eval'             { return T_EVAL; }
        'require'          { return T_REQUIRE; }
        'require_once'     { return T_REQUIRE_ONCE; }
        'or'               { return T_LOGICAL_OR; }
        'xor'              { return T_LOGICAL_XOR; }
        'and'              { return T_LOGICAL_AND; }
        'print'            { return T_PRINT; }
        'yield'            { return T_YIELD; }
        'instanceof'       { return T_INSTANCEOF; }
        'new'              { return T_NEW; }
        'clone'            { return T_CLONE; }
        'exit' | 'die'     { return T_EXIT; }
        'if'               { return T_IF; }
        'elseif'           { return T_ELSEIF; }
        'else'             { return T_ELSE; }
        'endif'            { return T_ENDIF; }
        'echo'             { return T_ECHO; }
        'do'               { return T_DO; }
        'while'            { return T_WHILE; }
        'endwhile'         { return T_ENDWHILE; }
        'for'              { return T_FOR; }
        'endfor'           { return T_ENDFOR; }
        'foreach'          { return T_FOREACH; }
        'endforeach'       { return T_ENDFOREACH; }
        'declare'          { return T_DECLARE; }
        'enddeclare'       { return T_ENDDECLARE; }
        'as'               { return T_AS; }
        'switch'           { return T_SWITCH; }
        'endswitch'        { return T_ENDSWITCH; }
        'case'             { return T_CASE; }
        'default'          { return T_DEFAULT; }
        'match'            { return T_MATCH; }
        'break'            { return T_BREAK; }
        'continue'         { return T_CONTINUE; }
        'goto'             { return T_GOTO; }
        'function'         { return T_FUNCTION; }
        'fn'               { return T_FN; }
        'const'            { return T_CONST; }
        'return'           { return T_RETURN; }
        'try'              { return T_TRY; }
        'catch'            { return T_CATCH; }
        'finally'          { return T_FINALLY; }
        'throw'            { return T_THROW; }
        'use'              { return T_USE; }
        'insteadof'        { return T_INSTEADOF; }
        'global'           { return T_GLOBAL; }
        'static'           { return T_STATIC; }
        'abstract'         { return T_ABSTRACT; }
        'final'            { return T_FINAL; }
        'private'          { return T_PRIVATE; }
        'protected'        { return T_PROTECTED; }
        'public'           { return T_PUBLIC; }
        'private(set)'     { return T_PRIVATE_SET; }
        'protected(set)'   { return T_PROTECTED_SET; }
        'public(set)'      { return T_PUBLIC_SET; }
        'readonly'         { return T_READONLY; }
        'var'              { return T_VAR; }
        'unset'            { return T_UNSET; }
        'isset'            { return T_ISSET; }
        'empty'            { return T_EMPTY; }
        '__halt_compiler'  { return T_HALT_COMPILER; }
        'class'            { return T_CLASS; }
        'trait'            { return T_TRAIT; }
        'interface'        { return T_INTERFACE; }
        'extends'          { return T_EXTENDS; }
        'implements'       { return T_IMPLEMENTS; }
        'namespace'        { return T_NAMESPACE; }
        'list'             { return T_LIST; }
        'array'            { return T_ARRAY; }
        'callable'         { return T_CALLABLE; }
        '__line__'         { return T_LINE; }
        '__file__'         { return T_FILE; }
        '__dir__'          { return T_DIR; }
        '__class__'        { return T_CLASS_C; }
        '__trait__'        { return T_TRAIT_C; }
        '__method__'       { return T_METHOD_C; }
        '__function__'     { return T_FUNC_C; }
        '__property__'     { return T_PROPERTY_C; }
        '__namespace__'    { return T_NS_C; }

        // These depend on what follows them.
        'yield' gap+ 'from' { return multiline(T_YIELD_FROM); }
        'yield' gap+ 'from' label_part       { cursor_ = token_ + 5; return T_YIELD; }
        'enum' gap+ label_start              { cursor_ = token_ + 4; return T_ENUM; }
        'enum' gap+ ('extends'|'implements') { cursor_ = token_ + 4; return T_STRING; }
        "&" gap* ("$" | "...")               { cursor_ = token_ + 1; return T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG; }
        "&"                                  { return T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG; }

        "$" label                    { return T_VARIABLE; }
        label                        { return T_STRING; }
        'namespace' ("\\" label)+    { return T_NAME_RELATIVE; }
        label ("\\" label)+          { return T_NAME_QUALIFIED; }
        ("\\" label)+                { return T_NAME_FULLY_QUALIFIED; }
        integer                      { return integer_or_float(); }
        float                        { return T_DNUMBER; }

        'b'? "'"                     { return finish_single_quoted(); }
        'b'? ["]                     { return finish_double_quoted(); }
        "`"                          { state_ = State::Backticks; return character_token('`'); }
        'b'? "<<<" blanks (label | "'" label "'" | ["] label ["]) newline { return finish_heredoc_start(); }

        "(" blanks ('int' | 'integer') blanks ")"           { return T_INT_CAST; }
        "(" blanks ('float' | 'double' | 'real') blanks ")" { return T_DOUBLE_CAST; }
        "(" blanks ('string' | 'binary') blanks ")"         { return T_STRING_CAST; }
        "(" blanks ('bool' | 'boolean') blanks ")"          { return T_BOOL_CAST; }
        "(" blanks 'array' blanks ")"                       { return T_ARRAY_CAST; }
        "(" blanks 'object' blanks ")"                      { return T_OBJECT_CAST; }
        "(" blanks 'unset' blanks ")"                       { return T_UNSET_CAST; }
        "(" blanks 'void' blanks ")"                        { return T_VOID_CAST; }

        "#["               { return T_ATTRIBUTE; }
        "+="               { return T_PLUS_EQUAL; }
        "-="               { return T_MINUS_EQUAL; }
        "*="               { return T_MUL_EQUAL; }
        "/="               { return T_DIV_EQUAL; }
        ".="               { return T_CONCAT_EQUAL; }
        "%="               { return T_MOD_EQUAL; }
        "&="               { return T_AND_EQUAL; }
        "|="               { return T_OR_EQUAL; }
        "^="               { return T_XOR_EQUAL; }
        "<<="              { return T_SL_EQUAL; }
        ">>="              { return T_SR_EQUAL; }
        "??="              { return T_COALESCE_EQUAL; }
        "||"               { return T_BOOLEAN_OR; }
        "&&"               { return T_BOOLEAN_AND; }
        "=="               { return T_IS_EQUAL; }
        "!=" | "<>"        { return T_IS_NOT_EQUAL; }
        "==="              { return T_IS_IDENTICAL; }
        "!=="              { return T_IS_NOT_IDENTICAL; }
        "<="               { return T_IS_SMALLER_OR_EQUAL; }
        ">="               { return T_IS_GREATER_OR_EQUAL; }
        "<=>"              { return T_SPACESHIP; }
        "<<"               { return T_SL; }
        ">>"               { return T_SR; }
        "++"               { return T_INC; }
        "--"               { return T_DEC; }
        "=>"               { return T_DOUBLE_ARROW; }
        "::"               { return T_DOUBLE_COLON; }
        "\\"               { return T_NS_SEPARATOR; }
        "..."              { return T_ELLIPSIS; }
        "??"               { return T_COALESCE; }
        "**"               { return T_POW; }
        "**="              { return T_POW_EQUAL; }
        "|>"               { return T_PIPE; }
        "->"               { push_state(State::PropertyName); return T_OBJECT_OPERATOR; }
        "?->"              { push_state(State::PropertyName); return T_NULLSAFE_OBJECT_OPERATOR; }
        "{"                { push_state(State::Code); return character_token(*token_); }
        "}"                { pop_state(); return character_token(*token_); }
        punctuation | "]"  { return character_token(*token_); }

        * {
            if (token_ != end_) return T_BAD_CHARACTER;
            cursor_ = end_;
            return kEndOfFile;
        }
        */
    }
}

TokenId Lexer::scan_string_offset() {
    const char* marker = nullptr;
    /*!re2c
    integer                 { return T_NUM_STRING; }
    "$" label               { return T_VARIABLE; }
    label                   { return T_STRING; }
    "]"                     { pop_state(); return character_token(*token_); }
    punctuation | [&{}"`]   { return character_token(*token_); }
    // An empty token, so that the syntax error names the string and not its next character.
    space | [\\'#]          { cursor_ = token_; pop_state(); return T_ENCAPSED_AND_WHITESPACE; }
    *                       { return T_BAD_CHARACTER; }
    */
}

}  // namespace tusk::syntax
