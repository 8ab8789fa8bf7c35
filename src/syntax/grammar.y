// PHP 8.5's grammar. Syntax errors list the tokens that the LALR automaton expects, so the shape of a rule (which
// parts are optional nonterminals, which lists are empty first) is visible to users: compare with PHP after a change.
// Names have no semantic value; actions read their text from their location.

%require "3.8"
%define api.pure full
%define api.prefix {tusk_grammar_}
%define api.token.prefix {GRAMMAR_}
%define api.value.type union
%define api.location.type {tusk::syntax::Location}
%define parse.error custom
%locations
%param {TreeBuilder& b}
%parse-param {const Block*& root}
%expect 0

%code top {
#include "syntax/tree_builder.h"

using namespace tusk::ast;
using namespace tusk::syntax;
}

%code {
#define yyoverflow(message, states, states_size, values, values_size, locations, locations_size, capacity) \
    grow_stacks(b, *(capacity), *(states), *(values), *(locations))
#define YYLLOC_DEFAULT(result, parts, count) ((result) = span_of(parts, count))

/// Doubles the parser's stacks. They grow in the arena, so that throwing an error leaks nothing.
template <class Size, class... Element>
static void grow_stacks(TreeBuilder& b, Size& capacity, Element*&... stacks) {
    constexpr Size kDeepestStack = 10000;
    if (capacity >= kDeepestStack) b.tokens().fail("Code is nested too deeply");
    const auto move = [&]<class T>(T*& stack) {
        auto* larger = static_cast<T*>(b.arena().allocate(2 * capacity * sizeof(T)));
        stack = std::copy_n(stack, capacity, larger) - capacity;
    };
    (move(stacks), ...);
    capacity *= 2;
}

/// The location of a rule, or of `count` symbols after `@n` if `parts` is `&@n`.
/// For a rule, `parts[1]` to `parts[count]` are its symbols, and `parts[0]` is the one before it.
static Location span_of(const Location* parts, int count) {
    if (count == 0) return {Location::kNowhere, parts[0].end, parts[0].line};
    int first = 1;
    while (first < count && parts[first].empty()) ++first;
    return {parts[first].begin, parts[count].end, parts[first].line};
}

static int yylex(YYSTYPE* value, Location* where, TreeBuilder& b);
static void yyerror(Location*, TreeBuilder& b, const Block*&, const char* message) { b.tokens().fail(message); }
}

%initial-action { @$ = {0, 0, 1}; }

%token
    T_LNUMBER 260 T_DNUMBER 261 T_STRING 262 T_NAME_FULLY_QUALIFIED 263 T_NAME_RELATIVE 264 T_NAME_QUALIFIED 265
    T_VARIABLE 266 T_INLINE_HTML 267 T_ENCAPSED_AND_WHITESPACE 268 T_CONSTANT_ENCAPSED_STRING 269
    T_STRING_VARNAME 270 T_NUM_STRING 271 T_INCLUDE 272 "include" T_INCLUDE_ONCE 273 "include_once"
    T_EVAL 274 "eval" T_REQUIRE 275 "require" T_REQUIRE_ONCE 276 "require_once" T_LOGICAL_OR 277 "or"
    T_LOGICAL_XOR 278 "xor" T_LOGICAL_AND 279 "and" T_PRINT 280 "print" T_YIELD 281 "yield"
    T_YIELD_FROM 282 "yield from" T_INSTANCEOF 283 "instanceof" T_NEW 284 "new" T_CLONE 285 "clone"
    T_EXIT 286 "exit" T_IF 287 "if" T_ELSEIF 288 "elseif" T_ELSE 289 "else" T_ENDIF 290 "endif" T_ECHO 291 "echo"
    T_DO 292 "do" T_WHILE 293 "while" T_ENDWHILE 294 "endwhile" T_FOR 295 "for" T_ENDFOR 296 "endfor"
    T_FOREACH 297 "foreach" T_ENDFOREACH 298 "endforeach" T_DECLARE 299 "declare" T_ENDDECLARE 300 "enddeclare"
    T_AS 301 "as" T_SWITCH 302 "switch" T_ENDSWITCH 303 "endswitch" T_CASE 304 "case" T_DEFAULT 305 "default"
    T_MATCH 306 "match" T_BREAK 307 "break" T_CONTINUE 308 "continue" T_GOTO 309 "goto" T_FUNCTION 310 "function"
    T_FN 311 "fn" T_CONST 312 "const" T_RETURN 313 "return" T_TRY 314 "try" T_CATCH 315 "catch"
    T_FINALLY 316 "finally" T_THROW 317 "throw" T_USE 318 "use" T_INSTEADOF 319 "insteadof" T_GLOBAL 320 "global"
    T_STATIC 321 "static" T_ABSTRACT 322 "abstract" T_FINAL 323 "final" T_PRIVATE 324 "private"
    T_PROTECTED 325 "protected" T_PUBLIC 326 "public" T_PRIVATE_SET 327 "private(set)"
    T_PROTECTED_SET 328 "protected(set)" T_PUBLIC_SET 329 "public(set)" T_READONLY 330 "readonly" T_VAR 331 "var"
    T_UNSET 332 "unset" T_ISSET 333 "isset" T_EMPTY 334 "empty" T_HALT_COMPILER 335 "__halt_compiler"
    T_CLASS 336 "class" T_TRAIT 337 "trait" T_INTERFACE 338 "interface" T_ENUM 339 "enum" T_EXTENDS 340 "extends"
    T_IMPLEMENTS 341 "implements" T_NAMESPACE 342 "namespace" T_LIST 343 "list" T_ARRAY 344 "array"
    T_CALLABLE 345 "callable" T_LINE 346 "__LINE__" T_FILE 347 "__FILE__" T_DIR 348 "__DIR__"
    T_CLASS_C 349 "__CLASS__" T_TRAIT_C 350 "__TRAIT__" T_METHOD_C 351 "__METHOD__" T_FUNC_C 352 "__FUNCTION__"
    T_PROPERTY_C 353 "__PROPERTY__" T_NS_C 354 "__NAMESPACE__" T_ATTRIBUTE 355 "#[" T_PLUS_EQUAL 356 "+="
    T_MINUS_EQUAL 357 "-=" T_MUL_EQUAL 358 "*=" T_DIV_EQUAL 359 "/=" T_CONCAT_EQUAL 360 ".=" T_MOD_EQUAL 361 "%="
    T_AND_EQUAL 362 "&=" T_OR_EQUAL 363 "|=" T_XOR_EQUAL 364 "^=" T_SL_EQUAL 365 "<<=" T_SR_EQUAL 366 ">>="
    T_COALESCE_EQUAL 367 "?\?=" T_BOOLEAN_OR 368 "||" T_BOOLEAN_AND 369 "&&" T_IS_EQUAL 370 "=="
    T_IS_NOT_EQUAL 371 "!=" T_IS_IDENTICAL 372 "===" T_IS_NOT_IDENTICAL 373 "!==" T_IS_SMALLER_OR_EQUAL 374 "<="
    T_IS_GREATER_OR_EQUAL 375 ">=" T_SPACESHIP 376 "<=>" T_SL 377 "<<" T_SR 378 ">>" T_INC 379 "++" T_DEC 380 "--"
    T_INT_CAST 381 "(int)" T_DOUBLE_CAST 382 "(float)" T_STRING_CAST 383 "(string)" T_ARRAY_CAST 384 "(array)"
    T_OBJECT_CAST 385 "(object)" T_BOOL_CAST 386 "(bool)" T_UNSET_CAST 387 "(unset)" T_VOID_CAST 388 "(void)"
    T_OBJECT_OPERATOR 389 "->" T_NULLSAFE_OBJECT_OPERATOR 390 "?->" T_DOUBLE_ARROW 391 "=>" T_COMMENT 392
    T_DOC_COMMENT 393 T_OPEN_TAG 394 T_OPEN_TAG_WITH_ECHO 395 T_CLOSE_TAG 396 T_WHITESPACE 397 T_START_HEREDOC 398
    T_END_HEREDOC 399 T_DOLLAR_OPEN_CURLY_BRACES 400 "${" T_CURLY_OPEN 401 "{$" T_DOUBLE_COLON 402 "::"
    T_NS_SEPARATOR 403 "\\" T_ELLIPSIS 404 "..." T_COALESCE 405 "??" T_POW 406 "**" T_POW_EQUAL 407 "**="
    T_PIPE 408 "|>" T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG 409 T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG 410
    T_BAD_CHARACTER 411

%precedence "throw"
%precedence ARROW_FUNCTION
%precedence "include"
%left "or"
%left "xor"
%left "and"
%precedence "print"
%precedence "yield"
%precedence "=>"
%precedence "yield from"
%precedence '='
%left '?' ':'
%right "??"
%left "||"
%left "&&"
%left '|'
%left '^'
%left T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG
%nonassoc "==" "!=" "===" "!==" "<=>"
%nonassoc '<' "<=" '>' ">="
%left "|>"
%left '.'
%left "<<" ">>"
%left '+' '-'
%left '*' '/' '%'
%precedence '!'
%precedence "instanceof"
%precedence '~'
%right "**"
%precedence "clone"
%precedence WITHOUT_ELSE
%precedence "elseif"
%precedence "else"

%type <Node*> T_LNUMBER T_DNUMBER T_CONSTANT_ENCAPSED_STRING
%type <Node*> top_statement top_declaration inner_statement declaration statement echo_operand global_variable
%type <Node*> static_variable unset_operand for_expr foreach_target class_declaration member plain_member
%type <Node*> anonymous_class function_body hook_body initializer expr optional_expr closure new_with_arguments
%type <Node*> class_operand variable callable_variable static_property class_constant constant scalar
%type <Node*> dereferenceable_scalar dereferenceable object callee class_ref new_variable property_name method_name
%type <Node*> parenthesized isset_operands isset_operand embedded_variable embedded_offset string_text
%type <Sequence<Node>> top_statements inner_statements echo_operands global_variables static_variables unset_operands
%type <Sequence<Node>> for_exprs optional_for_exprs for_conditions members match_conditions string_parts command_parts
%type <Block*> block body while_body for_body foreach_body declare_body finally alternative_body
%type <Name*> name class_name parent
%type <Sequence<Name>> class_names catch_types interfaces parent_interfaces
%type <Type*> type simple_type type_or_static union_member parameter_type parameter_union_member
%type <Type*> optional_parameter_type return_type backing_type
%type <Sequence<Type>> union_type intersection_type parameter_union parameter_intersection
%type <Variable*> simple_variable
%type <Array*> short_array list_pattern
%type <ArrayItem*> array_item optional_array_item
%type <Sequence<ArrayItem>> array_items array_item_list
%type <Arguments*> arguments optional_arguments clone_arguments
%type <Argument*> argument special_argument
%type <Sequence<Argument>> argument_list clone_argument_list
%type <Attribute*> attribute
%type <Sequence<Attribute>> attributes open_attributes
%type <UseItem*> use_item group_use_item mixed_use_item
%type <Sequence<UseItem>> use_items group_use_items mixed_use_items
%type <Declarator*> constant_declarator class_constant_declarator property hooked_property
%type <Sequence<Declarator>> constants class_constants properties
%type <Sequence<IfBranch>> if_branches alternative_if_branches
%type <Sequence<SwitchCase>> switch_body cases
%type <Sequence<Catch>> catches
%type <MatchArm*> match_arm
%type <Sequence<MatchArm>> match_arms match_arm_list
%type <Parameter*> parameter plain_parameter
%type <Sequence<Parameter>> parameters parameter_list hook_parameters
%type <Capture*> capture
%type <Sequence<Capture>> captures capture_list
%type <Function*> hook
%type <Sequence<Function>> hooks optional_hooks
%type <TraitRule*> trait_rule trait_method qualified_trait_method
%type <Sequence<TraitRule>> trait_rules trait_rule_list
%type <Modifiers> modifier class_modifier class_modifiers anonymous_class_modifiers optional_anonymous_class_modifiers
%type <Modifiers> method_modifiers constant_modifiers property_modifiers parameter_modifiers hook_modifiers
%type <ModifierList> modifiers
%type <bool> returns_reference by_reference variadic case_end arrow
%type <Text> doc_comment
%type <UseKind> use_kind
%type <BinaryOp> compound_assignment
%type <CastType> cast
%type <IncludeKind> include
%type <Magic> magic_constant

%%

file: top_statements { root = b.block(@$, $1); };

// ---- Names ----

keyword:
    "include" | "include_once" | "eval" | "require" | "require_once" | "or" | "xor" | "and" | "instanceof" | "new"
  | "clone" | "exit" | "if" | "elseif" | "else" | "endif" | "echo" | "do" | "while" | "endwhile" | "for" | "endfor"
  | "foreach" | "endforeach" | "declare" | "enddeclare" | "as" | "try" | "catch" | "finally" | "throw" | "use"
  | "insteadof" | "global" | "var" | "unset" | "isset" | "empty" | "continue" | "goto" | "function" | "const"
  | "return" | "print" | "yield" | "list" | "switch" | "endswitch" | "case" | "default" | "break" | "array"
  | "callable" | "extends" | "implements" | "namespace" | "trait" | "interface" | "class" | "fn" | "match" | "enum"
  | "__CLASS__" | "__TRAIT__" | "__FUNCTION__" | "__METHOD__" | "__LINE__" | "__FILE__" | "__DIR__" | "__NAMESPACE__"
  | "__PROPERTY__";
modifier_keyword: "static" | "abstract" | "final" | "private" | "protected" | "public" | "readonly";

identifier: T_STRING | keyword { b.keyword_as_name(@1); } | modifier_keyword { b.keyword_as_name(@1); };

name:
    T_STRING               { $$ = b.name(@1, NameKind::Unqualified); }
  | T_NAME_QUALIFIED       { $$ = b.name(@1, NameKind::Qualified); }
  | T_NAME_FULLY_QUALIFIED { $$ = b.name(@1, NameKind::FullyQualified); }
  | T_NAME_RELATIVE        { $$ = b.name(@1, NameKind::Relative); };

class_name: name | "static" { $$ = b.make<Name>(@1, "static"); };
class_names: class_name { $$ = b.list($1); } | class_names ',' class_name { $$ = b.append($1, $3); };

ampersand: T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG | T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG;
optional_comma: %empty | ',';
doc_comment: %empty { $$ = b.doc_comment(); };

// ---- Attributes ----

attribute:
    class_name           { $$ = b.make<Attribute>(@$, $1); }
  | class_name arguments { $$ = b.make<Attribute>(@$, $1, *$2, true); };

open_attributes:
    "#[" attribute                { $2->starts_group = true; $$ = b.list($2); }
  | attributes "#[" attribute     { $3->starts_group = true; $$ = b.append($1, $3); }
  | open_attributes ',' attribute { $$ = b.append($1, $3); };

attributes: open_attributes optional_comma ']';

// ---- The top level ----

top_statements:
    %empty                       { $$ = {}; }
  | top_statements top_statement { $$ = b.append($1, $2 ? $2 : b.block(@2, {})); };

top_statement:
    statement
  | top_declaration
  | attributes top_declaration           { $$ = b.decorate(@$, $2, $1); }
  | "__halt_compiler" '(' ')' ';'        { $$ = b.halt_compiler(@$); }
  | "namespace" namespace_name ';'       { b.doc_comment(); $$ = b.make<Namespace>(@$.on_line(@2.line), b.text(@2)); }
  | "namespace" namespace_name doc_comment '{' top_statements '}'
        { $$ = b.make<Namespace>(@$.on_line(@2.line), b.text(@2), b.block(span_of(&@3, 3), $5)); }
  | "namespace" doc_comment '{' top_statements '}'
        { $$ = b.make<Namespace>(@$.on_line(@3.line), "", b.block(span_of(&@2, 3), $4)); }
  | "use" use_items ';'                  { $$ = b.use(@$, UseKind::Class, {}, $2); }
  | "use" use_kind use_items ';'         { $$ = b.use(@$, $2, {}, $3); }
  | "use" use_name "\\" '{' mixed_use_items optional_comma '}' ';'
        { $$ = b.use(@$, UseKind::Class, b.text(@2), $5); }
  | "use" use_kind use_name "\\" '{' group_use_items optional_comma '}' ';'
        { $$ = b.use(@$, $2, b.text(@3), $6); };

top_declaration:
    declaration
  | "const" constants ';'                { $$ = b.constants(@$, 0, nullptr, $2); };

namespace_name: identifier | T_NAME_QUALIFIED;
group_use_name: T_STRING | T_NAME_QUALIFIED;
use_name: group_use_name | T_NAME_FULLY_QUALIFIED;
use_kind: "function" { $$ = UseKind::Function; } | "const" { $$ = UseKind::Constant; };

use_item:
    use_name                     { $$ = b.make<UseItem>(@$, UseKind::Class, b.text(@1)); }
  | use_name "as" T_STRING       { $$ = b.make<UseItem>(@$, UseKind::Class, b.text(@1), b.text(@3)); };
group_use_item:
    group_use_name               { $$ = b.make<UseItem>(@$, UseKind::Class, b.text(@1)); }
  | group_use_name "as" T_STRING { $$ = b.make<UseItem>(@$, UseKind::Class, b.text(@1), b.text(@3)); };
mixed_use_item: group_use_item | use_kind group_use_item { $$ = $2; $$->use_kind = $1; };

use_items: use_item { $$ = b.list($1); } | use_items ',' use_item { $$ = b.append($1, $3); };
group_use_items: group_use_item { $$ = b.list($1); } | group_use_items ',' group_use_item { $$ = b.append($1, $3); };
mixed_use_items: mixed_use_item { $$ = b.list($1); } | mixed_use_items ',' mixed_use_item { $$ = b.append($1, $3); };

constant_declarator: T_STRING '=' expr doc_comment { $$ = b.make<Declarator>(@$, b.text(@1), $3, $4); };
constants: constant_declarator { $$ = b.list($1); } | constants ',' constant_declarator { $$ = b.append($1, $3); };

// ---- Statements ----

inner_statements:
    %empty                           { $$ = {}; }
  | inner_statements inner_statement { $$ = $2 ? b.append($1, $2) : $1; };

inner_statement:
    statement
  | declaration
  | attributes declaration           { $$ = b.decorate(@$, $2, $1); }
  | "__halt_compiler" '(' ')' ';'
    {
        $$ = nullptr;
        b.tokens().fail("__HALT_COMPILER() can only be used from the outermost scope", Severity::CompileError);
    };

block: '{' inner_statements '}'      { $$ = b.block(@$, $2); };
body: statement                      { $$ = b.body(@$, $1); };
alternative_body: ':' inner_statements { $$ = b.block(@$, $2); };

statement:
    block                            { $$ = $1; }
  | ';'                              { $$ = nullptr; }
  | expr ';'                         { $$ = b.make<ExpressionStatement>(@$.at($1), $1); }
  | "(void)" expr ';'
        { $$ = b.make<ExpressionStatement>(@$.at($2), b.make<Cast>(span_of(&@1 - 1, 2).at($2), CastType::Void, $2)); }
  | "echo" echo_operands ';'         { $$ = b.group(@$, $2); }
  | T_INLINE_HTML                    { $$ = b.make<Echo>(@$, b.string(@1)); }
  | if_branches %prec WITHOUT_ELSE   { $$ = b.make<If>(@$.at($1.items[0]), $1); }
  | if_branches "else" body
        { $$ = b.make<If>(@$.at($1.items[0]), b.append($1, b.make<IfBranch>(@3, nullptr, $3))); }
  | alternative_if_branches "endif" ';' { $$ = b.make<If>(@$.at($1.items[0]), $1); }
  | alternative_if_branches "else" ':' inner_statements "endif" ';'
    {
        Block* body = b.block(span_of(&@2, 2), $4);
        $$ = b.make<If>(@$.at($1.items[0]), b.append($1, b.make<IfBranch>(span_of(&@1, 3), nullptr, body)));
    }
  | "while" '(' expr ')' while_body      { $$ = b.make<While>(@$.at($3), $3, $5); }
  | "do" body "while" '(' expr ')' ';'   { $$ = b.make<DoWhile>(@$.at($2), $2, $5); }
  | "for" '(' optional_for_exprs ';' for_conditions ';' optional_for_exprs ')' for_body
        { $$ = b.make<For>(@$, $3, $5, $7, $9); }
  | "foreach" '(' expr "as" foreach_target ')' foreach_body
        { $$ = b.make<Foreach>(@$.at($3), $3, nullptr, $5, $7, b.text(@5)[0] == '&'); }
  | "foreach" '(' expr "as" foreach_target "=>" foreach_target ')' foreach_body
        { $$ = b.make<Foreach>(@$.at($3), $3, $5, $7, $9, b.text(@7)[0] == '&', b.text(@5)[0] == '&'); }
  | "switch" '(' expr ')' switch_body    { $$ = b.make<Switch>(@$.at($3), $3, $5); }
  | "break" optional_expr ';'            { $$ = b.make<Break>($2 ? @$.at($2) : @$.on_line(@3.line), $2); }
  | "continue" optional_expr ';'         { $$ = b.make<Continue>($2 ? @$.at($2) : @$.on_line(@3.line), $2); }
  | "return" optional_expr ';'           { $$ = b.make<Return>($2 ? @$.at($2) : @$.on_line(@3.line), $2); }
  | "global" global_variables ';'        { $$ = b.group(@$, $2); }
  | "static" static_variables ';'        { $$ = b.group(@$, $2); }
  | "unset" '(' unset_operands optional_comma ')' ';' { $$ = b.group(@$, $3); }
  | "declare" '(' constants ')'        { b.check_encoding($3); }
    declare_body                       { $$ = b.make<Declare>(@$.at($3.items[0]), $3, $6); }
  | "try" block catches finally          { $$ = b.make<Try>(@$.at($2), $2, $3, $4); }
  | "goto" T_STRING ';'                  { $$ = b.make<Goto>(@$.on_line(@2.line), b.text(@2)); }
  | T_STRING ':'                         { $$ = b.make<Label>(@$, b.text(@1)); };

if_branches:
    "if" '(' expr ')' body                 { $$ = b.list(b.make<IfBranch>(@$.at($3), $3, $5)); }
  | if_branches "elseif" '(' expr ')' body { $$ = b.append($1, b.make<IfBranch>(span_of(&@1, 5).at($4), $4, $6)); };

alternative_if_branches:
    "if" '(' expr ')' alternative_body     { $$ = b.list(b.make<IfBranch>(@$.at($3), $3, $5)); }
  | alternative_if_branches "elseif" '(' expr ')' alternative_body
        { $$ = b.append($1, b.make<IfBranch>(span_of(&@1, 5).at($4), $4, $6)); };

while_body: body | ':' inner_statements "endwhile" ';' { $$ = b.block(@$, $2); };
for_body: body | ':' inner_statements "endfor" ';' { $$ = b.block(@$, $2); };
foreach_body: body | ':' inner_statements "endforeach" ';' { $$ = b.block(@$, $2); };
declare_body:
    statement                             { $$ = $1 ? b.body(@1, $1) : nullptr; }
  | ':' inner_statements "enddeclare" ';' { $$ = b.block(@$, $2); };

for_conditions: %empty { $$ = {}; } | expr { $$ = b.list($1); } | for_exprs ',' expr { $$ = b.append($1, $3); };
for_expr: expr | "(void)" expr { $$ = b.make<Cast>(@$.at($2), CastType::Void, $2); };
for_exprs: for_expr { $$ = b.list($1); } | for_exprs ',' for_expr { $$ = b.append($1, $3); };
optional_for_exprs: %empty { $$ = {}; } | for_exprs;

foreach_target: variable | ampersand variable { $$ = $2; } | list_pattern { $$ = $1; } | short_array { $$ = $1; };

switch_body:
    '{' cases '}'                 { $$ = $2; }
  | '{' ';' cases '}'             { $$ = $3; }
  | ':' cases "endswitch" ';'     { $$ = $2; }
  | ':' ';' cases "endswitch" ';' { $$ = $3; };

cases:
    %empty { $$ = {}; }
  | cases "case" expr case_end inner_statements
        { $$ = b.append($1, b.make<SwitchCase>(span_of(&@1, 4).at($3), $3, b.block(@5, $5), $4)); }
  | cases "default" case_end inner_statements
        { $$ = b.append($1, b.make<SwitchCase>(span_of(&@1, 3), nullptr, b.block(@4, $4), $3)); };
case_end: ':' { $$ = false; } | ';' { $$ = true; };

catches:
    %empty { $$ = {}; }
  | catches "catch" '(' catch_types catch_variable ')' block
        { $$ = b.append($1, b.make<Catch>(span_of(&@1, 6).on_line(@4.line), $4, b.variable_name(@5), $7)); };
catch_types: class_name { $$ = b.list($1); } | catch_types '|' class_name { $$ = b.append($1, $3); };
catch_variable: %empty | T_VARIABLE;
finally: %empty { $$ = nullptr; } | "finally" block { $$ = $2; };

echo_operand: expr { $$ = b.make<Echo>(@$.at($1), $1); };
echo_operands: echo_operand { $$ = b.list($1); } | echo_operands ',' echo_operand { $$ = b.append($1, $3); };

global_variable: simple_variable { $$ = b.make<Global>(@$, $1); };
global_variables:
    global_variable { $$ = b.list($1); } | global_variables ',' global_variable { $$ = b.append($1, $3); };

static_variable: T_VARIABLE initializer { $$ = b.make<StaticVariable>(@$, b.variable_name(@1), $2); };
static_variables:
    static_variable { $$ = b.list($1); } | static_variables ',' static_variable { $$ = b.append($1, $3); };
initializer: %empty { $$ = nullptr; } | '=' expr { $$ = $2; };

unset_operand: variable { $$ = b.make<Unset>(@$.at($1), $1); };
unset_operands: unset_operand { $$ = b.list($1); } | unset_operands ',' unset_operand { $$ = b.append($1, $3); };

// ---- Functions ----

declaration:
    function returns_reference function_name   { b.begin_function(FunctionKind::Function, @1, b.text(@3), $2); }
    '(' parameters ')' return_type block       { $$ = b.end_function(@$, $6, $8, $9); }
  | class_declaration;

function: "function";
fn: "fn";
function_name: T_STRING | "readonly" { b.keyword_as_name(@1); };
returns_reference: %empty { $$ = false; } | ampersand { $$ = true; };

closure:
    function returns_reference                       { b.begin_function(FunctionKind::Closure, @1, {}, $2); }
    '(' parameters ')' captures return_type block    { $$ = b.end_function(@$, $5, $8, $9, $7); }
  | fn returns_reference                             { b.begin_function(FunctionKind::Arrow, @1, {}, $2); }
    '(' parameters ')' return_type "=>" expr %prec ARROW_FUNCTION { $$ = b.end_function(@$, $5, $7, $9); };

captures: %empty { $$ = {}; } | "use" '(' capture_list optional_comma ')' { $$ = $3; };
capture_list: capture { $$ = b.list($1); } | capture_list ',' capture { $$ = b.append($1, $3); };
capture:
    T_VARIABLE           { $$ = b.make<Capture>(@$, b.variable_name(@1)); }
  | ampersand T_VARIABLE { $$ = b.make<Capture>(@$, b.variable_name(@2), true); };

parameters: %empty { $$ = {}; } | parameter_list optional_comma;
parameter_list: parameter { $$ = b.list($1); } | parameter_list ',' parameter { $$ = b.append($1, $3); };
parameter: plain_parameter | attributes plain_parameter { $$ = $2; b.decorate(@$, $2, $1); };

plain_parameter:
    parameter_modifiers optional_parameter_type by_reference variadic T_VARIABLE doc_comment initializer optional_hooks
    {
        $$ = b.declaration<Parameter>(@$.on_line($2 ? @2.line : @5.line), $1);
        $$->type = $2;
        $$->by_reference = $3;
        $$->variadic = $4;
        $$->name = b.variable_name(@5);
        $$->doc_comment = $6;
        $$->default_value = $7;
        $$->hooks = $8;
        $$->has_hook_list = !@8.empty();
    };

by_reference: %empty { $$ = false; } | T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG { $$ = true; };
variadic: %empty { $$ = false; } | "..." { $$ = true; };

// ---- Types ----
// Parameters and properties have their own copy without `static`, which there is a modifier.

simple_type:
    name       { $$ = b.type(@$, $1); }
  | "array"    { $$ = b.type(@$, b.make<Name>(@$, "array")); }
  | "callable" { $$ = b.type(@$, b.make<Name>(@$, "callable")); };
type_or_static: simple_type | "static" { $$ = b.type(@$, b.make<Name>(@$, "static")); };

type:
    type_or_static
  | '?' type_or_static { $$ = b.make<Type>(@$, TypeKind::Nullable, $2->name); }
  | union_type         { $$ = b.make<Type>(@$, TypeKind::Union, nullptr, $1); }
  | intersection_type  { $$ = b.make<Type>(@$, TypeKind::Intersection, nullptr, $1); };
union_member:
    type_or_static | '(' intersection_type ')' { $$ = b.make<Type>(@2, TypeKind::Intersection, nullptr, $2); };
union_type:
    union_member '|' union_member { $$ = b.append(b.list($1), $3); }
  | union_type '|' union_member   { $$ = b.append($1, $3); };
intersection_type:
    type_or_static T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG type_or_static    { $$ = b.append(b.list($1), $3); }
  | intersection_type T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG type_or_static { $$ = b.append($1, $3); };

parameter_type:
    simple_type
  | '?' simple_type        { $$ = b.make<Type>(@$, TypeKind::Nullable, $2->name); }
  | parameter_union        { $$ = b.make<Type>(@$, TypeKind::Union, nullptr, $1); }
  | parameter_intersection { $$ = b.make<Type>(@$, TypeKind::Intersection, nullptr, $1); };
parameter_union_member:
    simple_type | '(' parameter_intersection ')' { $$ = b.make<Type>(@2, TypeKind::Intersection, nullptr, $2); };
parameter_union:
    parameter_union_member '|' parameter_union_member { $$ = b.append(b.list($1), $3); }
  | parameter_union '|' parameter_union_member        { $$ = b.append($1, $3); };
parameter_intersection:
    simple_type T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG simple_type            { $$ = b.append(b.list($1), $3); }
  | parameter_intersection T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG simple_type { $$ = b.append($1, $3); };

optional_parameter_type: %empty { $$ = nullptr; } | parameter_type;
return_type: %empty { $$ = nullptr; } | ':' type { $$ = $2; };
backing_type: %empty { $$ = nullptr; } | ':' type { $$ = $2; };

// ---- Modifiers ----

modifier:
    "public" { $$ = kPublic; }          | "protected" { $$ = kProtected; }         | "private" { $$ = kPrivate; }
  | "public(set)" { $$ = kPublicSet; }  | "protected(set)" { $$ = kProtectedSet; }
  | "private(set)" { $$ = kPrivateSet; } | "static" { $$ = kStatic; } | class_modifier;
class_modifier: "abstract" { $$ = kAbstract; } | "final" { $$ = kFinal; } | "readonly" { $$ = kReadonly; };

modifiers:
    modifier           { $$ = b.list(b.arena().make<Modifiers>($1)); }
  | modifiers modifier { $$ = b.append($1, b.arena().make<Modifiers>($2)); };

property_modifiers: "var" { $$ = kPublic; } | modifiers { $$ = b.modifiers($1, ModifierTarget::Property); };
method_modifiers:    %empty { $$ = 0; }     | modifiers { $$ = b.modifiers($1, ModifierTarget::Method); };
constant_modifiers:  %empty { $$ = 0; }     | modifiers { $$ = b.modifiers($1, ModifierTarget::Constant); };
parameter_modifiers: %empty { $$ = 0; }     | modifiers { $$ = b.modifiers($1, ModifierTarget::Parameter); };
hook_modifiers:      %empty { $$ = 0; }     | modifiers { $$ = b.modifiers($1, ModifierTarget::Hook); };

class_modifiers:
    class_modifier | class_modifiers class_modifier { $$ = b.add_modifier($1, $2, ModifierTarget::Class); };
anonymous_class_modifiers:
    class_modifier                           { $$ = b.add_modifier(0, $1, ModifierTarget::AnonymousClass); }
  | anonymous_class_modifiers class_modifier { $$ = b.add_modifier($1, $2, ModifierTarget::AnonymousClass); };
optional_anonymous_class_modifiers: %empty { $$ = 0; } | anonymous_class_modifiers;

// ---- Classes ----

class_declaration:
    "class" T_STRING parent interfaces doc_comment '{' members '}'
        { $$ = b.class_like(@$, ClassKind::Class, b.text(@2), $5, $3, $4, $7); }
  | class_modifiers "class" T_STRING parent interfaces doc_comment '{' members '}'
    {
        Class* node = b.class_like(@$.on_line(@2.line), ClassKind::Class, b.text(@3), $6, $4, $5, $8);
        node->modifiers = $1;
        $$ = node;
    }
  | "interface" T_STRING parent_interfaces doc_comment '{' members '}'
        { $$ = b.class_like(@$, ClassKind::Interface, b.text(@2), $4, nullptr, $3, $6); }
  | "trait" T_STRING doc_comment '{' members '}'
        { $$ = b.class_like(@$, ClassKind::Trait, b.text(@2), $3, nullptr, {}, $5); }
  | "enum" T_STRING backing_type interfaces doc_comment '{' members '}'
    {
        Class* node = b.class_like(@$, ClassKind::Enum, b.text(@2), $5, nullptr, $4, $7);
        node->backing_type = $3;
        $$ = node;
    };

// Its value is the whole `new` expression.
anonymous_class:
    optional_anonymous_class_modifiers "class" optional_arguments parent interfaces doc_comment '{' members '}'
    {
        Class* node = b.class_like(@$.on_line(@2.line), ClassKind::Class, {}, $6, $4, $5, $8);
        node->modifiers = $1;
        $$ = b.make<New>(@$.at(node), node, *$3);
    };

parent: %empty { $$ = nullptr; } | "extends" class_name { $$ = $2; };
interfaces: %empty { $$ = {}; } | "implements" class_names { $$ = $2; };
parent_interfaces: %empty { $$ = {}; } | "extends" class_names { $$ = $2; };

members: %empty { $$ = {}; } | members member { $$ = b.append($1, $2); };

member:
    plain_member
  | attributes plain_member         { $$ = b.decorate(@$, $2, $1); }
  | "use" class_names trait_rules   { $$ = b.make<TraitUse>(@$.on_line(@2.line), $2, $3); };

plain_member:
    property_modifiers optional_parameter_type properties ';'  { $$ = b.properties(@$, $1, $2, $3); }
  | property_modifiers optional_parameter_type hooked_property { $$ = b.properties(@$, $1, $2, b.list($3)); }
  | constant_modifiers "const" class_constants ';'             { $$ = b.constants(@$, $1, nullptr, $3); }
  | constant_modifiers "const" type class_constants ';'        { $$ = b.constants(@$, $1, $3, $4); }
  | method_modifiers "function" returns_reference identifier
        { b.begin_function(FunctionKind::Method, @2, b.text(@4), $3); }
    '(' parameters ')' return_type function_body
        { $$ = b.decorate(@$, b.end_function(@$, $7, $9, $10), {}, $1); }
  | "case" doc_comment identifier initializer ';'
    {
        auto* node = b.declaration<EnumCase>(@$.on_line(@3.line), 0);
        node->doc_comment = $2;
        node->name = b.text(@3);
        node->value = $4;
        $$ = node;
    };

function_body: ';' { $$ = nullptr; } | block { $$ = $1; };

class_constant_declarator:
    T_STRING '=' expr doc_comment     { $$ = b.make<Declarator>(@$, b.text(@1), $3, $4); }
  | keyword_name '=' expr doc_comment { $$ = b.make<Declarator>(@$, b.text(@1), $3, $4); b.keyword_as_name(@1); };
keyword_name: keyword | modifier_keyword;
class_constants:
    class_constant_declarator                     { $$ = b.list($1); }
  | class_constants ',' class_constant_declarator { $$ = b.append($1, $3); };

property:
    T_VARIABLE doc_comment          { $$ = b.make<Declarator>(@$, b.variable_name(@1), nullptr, $2); }
  | T_VARIABLE '=' expr doc_comment { $$ = b.make<Declarator>(@$, b.variable_name(@1), $3, $4); };
properties: property { $$ = b.list($1); } | properties ',' property { $$ = b.append($1, $3); };

hooked_property: property '{' hooks '}' { $$ = $1; $$->end = @$.end; $$->hooks = $3; $$->has_hook_list = true; };
optional_hooks: %empty { $$ = {}; } | '{' hooks '}' { $$ = $2; };
hooks:
    %empty                { $$ = {}; }
  | hooks hook            { $$ = b.append($1, $2); }
  | hooks attributes hook { $$ = b.append($1, $3); b.decorate(@2, $3, $2); };

hook:
    hook_modifiers returns_reference T_STRING { b.begin_function(FunctionKind::Hook, @3, b.text(@3), $2); }
    hook_parameters hook_body
    {
        $$ = b.end_function(@$, $5, nullptr, $6);
        $$->modifiers = $1;
        $$->has_parameter_list = !@5.empty();
    };
hook_parameters: %empty { $$ = {}; } | '(' parameters ')' { $$ = $2; };
hook_body: function_body | "=>" expr ';' { $$ = $2; };

trait_rules: ';' { $$ = {}; } | '{' '}' { $$ = {}; } | '{' trait_rule_list '}' { $$ = $2; };
trait_rule_list: trait_rule ';' { $$ = b.list($1); } | trait_rule_list trait_rule ';' { $$ = b.append($1, $2); };

trait_rule:
    qualified_trait_method "insteadof" class_names { $1->instead_of = $3; $$ = $1; }
  | trait_method "as" T_STRING                     { $$ = b.trait_alias(@$, $1, 0, b.text(@3)); }
  | trait_method "as" keyword                      { $$ = b.trait_alias(@$, $1, 0, b.text(@3)); b.keyword_as_name(@3); }
  | trait_method "as" modifier identifier          { $$ = b.trait_alias(@$, $1, $3, b.text(@4)); }
  | trait_method "as" modifier                     { $$ = b.trait_alias(@$, $1, $3, {}); };
trait_method: identifier { $$ = b.make<TraitRule>(@$, nullptr, b.text(@1)); } | qualified_trait_method;
qualified_trait_method: class_name "::" identifier { $$ = b.make<TraitRule>(@$, $1, b.text(@3)); };

// ---- Expressions ----

expr:
    variable
  | scalar
  | parenthesized
  | list_pattern '=' expr                       { $$ = b.make<Assign>(@$.at($1), $1, $3); }
  | short_array '=' expr                        { $$ = b.make<Assign>(@$.at($1), $1, $3); }
  | variable '=' expr                           { $$ = b.make<Assign>(@$.at($1), $1, $3); }
  | variable '=' ampersand variable             { $$ = b.make<Assign>(@$.at($1), $1, $4, true); }
  | variable compound_assignment expr %prec '=' { $$ = b.make<CompoundAssign>(@$.at($1), $2, $1, $3); }
  | expr "||" expr              { $$ = b.binary(@$, BinaryOp::Or, $1, $3); }
  | expr "or" expr              { $$ = b.binary(@$, BinaryOp::Or, $1, $3); }
  | expr "&&" expr              { $$ = b.binary(@$, BinaryOp::And, $1, $3); }
  | expr "and" expr             { $$ = b.binary(@$, BinaryOp::And, $1, $3); }
  | expr "xor" expr             { $$ = b.binary(@$, BinaryOp::Xor, $1, $3); }
  | expr '|' expr               { $$ = b.binary(@$, BinaryOp::BitOr, $1, $3); }
  | expr '^' expr               { $$ = b.binary(@$, BinaryOp::BitXor, $1, $3); }
  | expr '.' expr               { $$ = b.binary(@$, BinaryOp::Concat, $1, $3); }
  | expr '+' expr               { $$ = b.binary(@$, BinaryOp::Add, $1, $3); }
  | expr '-' expr               { $$ = b.binary(@$, BinaryOp::Subtract, $1, $3); }
  | expr '*' expr               { $$ = b.binary(@$, BinaryOp::Multiply, $1, $3); }
  | expr '/' expr               { $$ = b.binary(@$, BinaryOp::Divide, $1, $3); }
  | expr '%' expr               { $$ = b.binary(@$, BinaryOp::Modulo, $1, $3); }
  | expr "**" expr              { $$ = b.binary(@$, BinaryOp::Power, $1, $3); }
  | expr "<<" expr              { $$ = b.binary(@$, BinaryOp::ShiftLeft, $1, $3); }
  | expr ">>" expr              { $$ = b.binary(@$, BinaryOp::ShiftRight, $1, $3); }
  | expr "==" expr              { $$ = b.binary(@$, BinaryOp::Equal, $1, $3); }
  | expr "!=" expr              { $$ = b.binary(@$, BinaryOp::NotEqual, $1, $3); }
  | expr "===" expr             { $$ = b.binary(@$, BinaryOp::Identical, $1, $3); }
  | expr "!==" expr             { $$ = b.binary(@$, BinaryOp::NotIdentical, $1, $3); }
  | expr '<' expr               { $$ = b.binary(@$, BinaryOp::Less, $1, $3); }
  | expr "<=" expr              { $$ = b.binary(@$, BinaryOp::LessEqual, $1, $3); }
  | expr '>' expr               { $$ = b.binary(@$, BinaryOp::Greater, $1, $3); }
  | expr ">=" expr              { $$ = b.binary(@$, BinaryOp::GreaterEqual, $1, $3); }
  | expr "<=>" expr             { $$ = b.binary(@$, BinaryOp::Spaceship, $1, $3); }
  | expr "??" expr              { $$ = b.binary(@$, BinaryOp::Coalesce, $1, $3); }
  | expr "|>" expr              { $$ = b.binary(@$, BinaryOp::Pipe, $1, $3); }
  | expr T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG expr { $$ = b.binary(@$, BinaryOp::BitAnd, $1, $3); }
  | expr T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG expr { $$ = b.binary(@$, BinaryOp::BitAnd, $1, $3); }
  | "++" variable               { $$ = b.unary(@$, UnaryOp::PreIncrement, $2); }
  | "--" variable               { $$ = b.unary(@$, UnaryOp::PreDecrement, $2); }
  | variable "++"               { $$ = b.unary(@$, UnaryOp::PostIncrement, $1); }
  | variable "--"               { $$ = b.unary(@$, UnaryOp::PostDecrement, $1); }
  | '+' expr %prec '~'          { $$ = b.unary(@$, UnaryOp::Plus, $2); }
  | '-' expr %prec '~'          { $$ = b.unary(@$, UnaryOp::Minus, $2); }
  | '!' expr                    { $$ = b.unary(@$, UnaryOp::Not, $2); }
  | '~' expr                    { $$ = b.unary(@$, UnaryOp::BitNot, $2); }
  | '@' expr %prec '~'          { $$ = b.unary(@$, UnaryOp::Silence, $2); }
  | "clone" expr                { $$ = b.unary(@$, UnaryOp::Clone, $2); }
  | "print" expr                { $$ = b.unary(@$, UnaryOp::Print, $2); }
  | "throw" expr                { $$ = b.unary(@$, UnaryOp::Throw, $2); }
  | "yield from" expr           { $$ = b.unary(@$, UnaryOp::YieldFrom, $2); }
  | "empty" '(' expr ')'        { $$ = b.unary(@$, UnaryOp::Empty, $3); }
  | cast expr %prec '~'                { $$ = b.make<Cast>(@$.at($2), $1, $2); }
  | expr "instanceof" class_operand    { $$ = b.make<InstanceOf>(@$.at($1), $1, $3); }
  | expr '?' expr ':' expr             { $$ = b.make<Ternary>(@$.at($1), $1, $3, $5); }
  | expr '?' ':' expr                  { $$ = b.make<Ternary>(@$.at($1), $1, nullptr, $4); }
  | new_with_arguments
  | "new" class_operand                { $$ = b.make<New>(@$.at($2), $2); }
  | "clone" clone_arguments            { $$ = b.keyword_call(@$, @1, "clone", $2); }
  | "exit" optional_arguments          { $$ = b.keyword_call(@$, @1, "exit", $2); }
  | "isset" '(' isset_operands optional_comma ')' { $$ = b.extend(@$, $3); }
  | include expr %prec "include"       { $$ = b.make<Include>(@$.at($2), $1, $2); }
  | "eval" '(' expr ')'                { $$ = b.make<Include>(@$.at($3), IncludeKind::Eval, $3); }
  | '`' command_parts '`'              { $$ = b.interpolation(@$, $2, '`'); }
  | "yield"                            { $$ = b.yield(@$, nullptr, nullptr); }
  | "yield" expr                       { $$ = b.yield(@$, nullptr, $2); }
  | "yield" expr "=>" expr             { $$ = b.yield(@$, $2, $4); }
  | closure
  | attributes closure                 { $$ = b.decorate(@$, $2, $1); }
  | "static" closure                   { $$ = b.decorate(@$, $2, {}, kStatic); }
  | attributes "static" closure        { $$ = b.decorate(@$, $3, $1, kStatic); }
  | "match" '(' expr ')' '{' match_arms '}' { $$ = b.make<Match>(@$.at($3), $3, $6); };

optional_expr: %empty { $$ = nullptr; } | expr;
parenthesized: '(' expr ')' { $$ = $2; $$->parenthesized = true; };

compound_assignment:
    "+=" { $$ = BinaryOp::Add; }         | "-=" { $$ = BinaryOp::Subtract; }    | "*=" { $$ = BinaryOp::Multiply; }
  | "/=" { $$ = BinaryOp::Divide; }      | "%=" { $$ = BinaryOp::Modulo; }      | "**=" { $$ = BinaryOp::Power; }
  | "&=" { $$ = BinaryOp::BitAnd; }      | "|=" { $$ = BinaryOp::BitOr; }       | "^=" { $$ = BinaryOp::BitXor; }
  | "<<=" { $$ = BinaryOp::ShiftLeft; }  | ">>=" { $$ = BinaryOp::ShiftRight; } | ".=" { $$ = BinaryOp::Concat; }
  | "?\?=" { $$ = BinaryOp::Coalesce; };

cast:
    "(int)" { $$ = CastType::Int; }      | "(float)" { $$ = CastType::Float; }   | "(string)" { $$ = CastType::String; }
  | "(array)" { $$ = CastType::Array; }  | "(object)" { $$ = CastType::Object; } | "(bool)" { $$ = CastType::Bool; }
  | "(unset)" { $$ = CastType::Unset; };

include:
    "include" { $$ = IncludeKind::Include; } | "include_once" { $$ = IncludeKind::IncludeOnce; }
  | "require" { $$ = IncludeKind::Require; } | "require_once" { $$ = IncludeKind::RequireOnce; };

isset_operand: expr { $$ = b.make<Isset>(@$.at($1), $1); };
isset_operands: isset_operand | isset_operands ',' isset_operand { $$ = b.binary(@$, BinaryOp::And, $1, $3); };

match_arms: %empty { $$ = {}; } | match_arm_list optional_comma;
match_arm_list: match_arm { $$ = b.list($1); } | match_arm_list ',' match_arm { $$ = b.append($1, $3); };
match_arm:
    match_conditions optional_comma "=>" expr { $$ = b.make<MatchArm>(@$.at($1.items[0]), $1, $4); }
  | "default" optional_comma "=>" expr        { $$ = b.make<MatchArm>(@$.at($4), List<>(), $4); };
match_conditions: expr { $$ = b.list($1); } | match_conditions ',' expr { $$ = b.append($1, $3); };

new_with_arguments:
    "new" class_operand arguments     { $$ = b.make<New>(@$.at($2), $2, *$3); }
  | "new" anonymous_class             { $$ = b.extend(@$, $2); }
  | "new" attributes anonymous_class  { $$ = b.extend(@$, $3); b.decorate(@2, $3->as<New>().class_ref, $2); };

class_operand: class_name { $$ = $1; } | new_variable | parenthesized;

// A variable without calls, whose parentheses would be the constructor's.
new_variable:
    simple_variable                     { $$ = $1; }
  | new_variable '[' optional_expr ']'  { $$ = b.make<Index>(@$.at($1), $1, $3); }
  | new_variable arrow property_name    { $$ = b.make<Property>(@$.at($1), $1, $3, $2); }
  | class_name "::" simple_variable     { $$ = b.make<StaticProperty>(@$, $1, b.member_name($3)); }
  | new_variable "::" simple_variable   { $$ = b.make<StaticProperty>(@$.at($1), $1, b.member_name($3)); };

// ---- Arguments ----

arguments:
    '(' ')'                              { $$ = b.arguments({}); }
  | '(' argument_list optional_comma ')' { $$ = b.arguments($2); }
  | '(' "..." ')'                        { $$ = b.arguments({}, true); };
optional_arguments: %empty { $$ = b.arguments({}); } | arguments;
argument_list: argument { $$ = b.list($1); } | argument_list ',' argument { $$ = b.append($1, $3); };
argument: expr { $$ = b.argument(@$, $1); } | special_argument;
special_argument:
    identifier ':' expr { $$ = b.make<Argument>(@$, b.text(@1), $3); }
  | "..." expr          { $$ = b.argument(@$, $2); $$->spread = true; };

// Every argument list but `(expr)`, which is the operator's operand.
clone_arguments:
    '(' ')'                                    { $$ = b.arguments({}); }
  | '(' expr ',' ')'                           { $$ = b.arguments(b.list(b.argument(@2, $2))); }
  | '(' clone_argument_list optional_comma ')' { $$ = b.arguments($2); }
  | '(' "..." ')'                              { $$ = b.arguments({}, true); };
clone_argument_list:
    special_argument                 { $$ = b.list($1); }
  | expr ',' argument                { $$ = b.append(b.list(b.argument(@1, $1)), $3); }
  | clone_argument_list ',' argument { $$ = b.append($1, $3); };

// ---- Variables and calls ----

variable:
    callable_variable
  | static_property
  | object arrow property_name           { $$ = b.make<Property>(@$.at($1), $1, $3, $2); };

callable_variable:
    simple_variable                      { $$ = $1; }
  | object '[' optional_expr ']'         { $$ = b.make<Index>(@$.at($1), $1, $3); }
  | object arrow property_name arguments { $$ = b.make<MethodCall>(@$.at($3), $1, $3, *$4, $2, @$.at($1).line); }
  | name arguments                       { $$ = b.make<Call>(@$, $1, *$2); }
  | "readonly" arguments
        { $$ = b.make<Call>(@$, b.name(@1, NameKind::Unqualified), *$2); b.keyword_as_name(@1); }
  | callee arguments                     { $$ = b.make<Call>(@$.on_line(@2.line), $1, *$2); }
  | class_name "::" method_name arguments { $$ = b.make<StaticCall>(@$.at($3), $1, $3, *$4, @1.line); }
  | class_ref "::" method_name arguments { $$ = b.make<StaticCall>(@$.at($3), $1, $3, *$4, @$.at($1).line); };

simple_variable:
    T_VARIABLE          { $$ = b.variable(@1); }
  | '$' '{' expr '}'    { $$ = b.variable(@$, $3); }
  | '$' simple_variable { $$ = b.variable(@$, $2); };

static_property:
    class_name "::" simple_variable { $$ = b.make<StaticProperty>(@$, $1, b.member_name($3)); }
  | class_ref "::" simple_variable  { $$ = b.make<StaticProperty>(@$.at($1), $1, b.member_name($3)); };

class_constant:
    class_name "::" identifier      { $$ = b.class_constant(@$, $1, @3); }
  | class_ref "::" identifier       { $$ = b.class_constant(@$, $1, @3); }
  | class_name "::" '{' expr '}'    { $$ = b.make<ClassConstant>(@$, $1, $4); }
  | class_ref "::" '{' expr '}'     { $$ = b.make<ClassConstant>(@$.at($1), $1, $4); };

dereferenceable: variable | parenthesized | dereferenceable_scalar | class_constant | new_with_arguments;
object: dereferenceable | constant;
class_ref: dereferenceable;
callee: callable_variable | parenthesized | dereferenceable_scalar | new_with_arguments;

arrow: "->" { $$ = false; } | "?->" { $$ = true; };
property_name: T_STRING { $$ = b.string(@1); } | '{' expr '}' { $$ = $2; } | simple_variable { $$ = $1; };
method_name: identifier { $$ = b.string(@1); } | '{' expr '}' { $$ = $2; } | simple_variable { $$ = $1; };

// ---- Literals ----

scalar:
    T_LNUMBER
  | T_DNUMBER
  | dereferenceable_scalar
  | constant
  | class_constant
  | T_START_HEREDOC T_END_HEREDOC              { $$ = b.heredoc(@$, @1, {}, @2); }
  | T_START_HEREDOC string_text T_END_HEREDOC  { $$ = b.heredoc(@$, @1, b.list($2), @3); }
  | T_START_HEREDOC string_parts T_END_HEREDOC { $$ = b.heredoc(@$, @1, $2, @3); };

dereferenceable_scalar:
    T_CONSTANT_ENCAPSED_STRING
  | '"' string_parts '"'         { $$ = b.interpolation(@$, $2, '"'); }
  | "array" '(' array_items ')'  { $$ = b.array(@$, $3, ArraySyntax::Long); }
  | short_array                  { $$ = $1; };

constant: name { $$ = b.make<Constant>(@$, $1); } | magic_constant { $$ = b.make<MagicConstant>(@$, $1); };

magic_constant:
    "__LINE__" { $$ = Magic::Line; }         | "__FILE__" { $$ = Magic::File; }         | "__DIR__" { $$ = Magic::Dir; }
  | "__CLASS__" { $$ = Magic::Class; }       | "__TRAIT__" { $$ = Magic::Trait; }
  | "__FUNCTION__" { $$ = Magic::Function; } | "__PROPERTY__" { $$ = Magic::Property; }
  | "__NAMESPACE__" { $$ = Magic::Namespace; } | "__METHOD__" { $$ = Magic::Method; };

short_array: '[' array_items ']'         { $$ = b.array(@$, $2, ArraySyntax::Short); };
list_pattern: "list" '(' array_items ')' { $$ = b.array(@$, $3, ArraySyntax::List); };
array_items: array_item_list;
array_item_list:
    optional_array_item                     { $$ = b.list($1); }
  | array_item_list ',' optional_array_item { $$ = b.append($1, $3); };
optional_array_item: %empty { $$ = nullptr; } | array_item;

array_item:
    expr                         { $$ = b.make<ArrayItem>(@$.at($1), nullptr, $1); }
  | expr "=>" expr               { $$ = b.make<ArrayItem>(@$.at($3), $1, $3); }
  | ampersand variable           { $$ = b.make<ArrayItem>(@$.at($2), nullptr, $2, true); }
  | expr "=>" ampersand variable { $$ = b.make<ArrayItem>(@$.at($4), $1, $4, true); }
  | list_pattern                 { $$ = b.make<ArrayItem>(@$.at($1), nullptr, $1); }
  | expr "=>" list_pattern       { $$ = b.make<ArrayItem>(@$.at($3), $1, $3); }
  | "..." expr                   { $$ = b.make<ArrayItem>(@$.at($2), nullptr, $2, false, true); };

// The text stays raw until its whole string is built.
string_text: T_ENCAPSED_AND_WHITESPACE { $$ = b.string(@1); };

string_parts:
    embedded_variable              { $$ = b.list($1); }
  | string_text embedded_variable  { $$ = b.append(b.list($1), $2); }
  | string_parts embedded_variable { $$ = b.append($1, $2); }
  | string_parts string_text       { $$ = b.append($1, $2); };

command_parts: %empty { $$ = {}; } | string_text { $$ = b.list($1); } | string_parts;

embedded_variable:
    T_VARIABLE                         { $$ = b.variable(@1); }
  | T_VARIABLE '[' embedded_offset ']' { $$ = b.make<Index>(@$, b.variable(@1), $3); }
  | T_VARIABLE arrow T_STRING          { $$ = b.make<Property>(@$, b.variable(@1), b.string(@3), $2); }
  | "{$" variable '}'                  { $$ = $2; }
  | "${" T_STRING_VARNAME '}'          { $$ = b.make<Variable>(@$, b.text(@2), nullptr, DollarBrace::Name); }
  | "${" T_STRING_VARNAME '[' expr ']' '}'
        { $$ = b.make<Index>(@$, b.make<Variable>(@2, b.text(@2)), $4, DollarBrace::Name); }
  | "${" expr '}'
    {
        Variable* variable = b.variable(@$, $2);
        variable->dollar_brace = DollarBrace::Expression;
        $$ = variable;
    };

embedded_offset:
    T_STRING         { $$ = b.string(@1); }
  | T_NUM_STRING     { $$ = b.string_offset(@$); }
  | '-' T_NUM_STRING { $$ = b.string_offset(@$); }
  | T_VARIABLE       { $$ = b.variable(@1); };

%%

#define TUSK_CHECK_TOKEN(name, spelling) static_assert(int{GRAMMAR_##name} == int{name});
TUSK_TOKENS(TUSK_CHECK_TOKEN)

static int yylex(YYSTYPE* value, Location* where, TreeBuilder& b) {
    const Token& token = b.tokens().next();
    *where = {token.begin, token.end, token.line};
    if (token.id == T_LNUMBER) value->GRAMMAR_T_LNUMBER = b.number(*where, token.id);
    if (token.id == T_DNUMBER) value->GRAMMAR_T_DNUMBER = b.number(*where, token.id);
    if (token.id == T_CONSTANT_ENCAPSED_STRING) value->GRAMMAR_T_CONSTANT_ENCAPSED_STRING = b.quoted_string(*where);
    return token.id;
}

static int yyreport_syntax_error(const yypcontext_t* context, TreeBuilder& b, const Block*&) {
    constexpr int kMostListed = 4;
    yysymbol_kind_t symbols[kMostListed];
    const int count = yypcontext_expected_tokens(context, symbols, kMostListed);
    std::vector<TokenId> expected;
    for (int id = 0; id <= kLastNamedToken; ++id) {
        if (std::count(symbols, symbols + count, YYTRANSLATE(id))) expected.push_back(static_cast<TokenId>(id));
    }
    b.tokens().fail_unexpected(expected);
}

const Block* tusk::syntax::run_grammar(TreeBuilder& builder) {
    const Block* root = nullptr;
    yyparse(builder, root);
    return root;
}
