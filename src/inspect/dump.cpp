#include "inspect/dump.h"

#include "inspect/ast_dump.h"
#include "inspect/bytecode_dump.h"
#include "inspect/class_dump.h"
#include "inspect/explorer_page.h"
#include "inspect/token_dump.h"
#include "syntax/parser.h"
#include "syntax/tokenizer.h"
#include "vm/scripts.h"

namespace tusk::inspect {
namespace {

syntax::SourceOptions syntax_options(const CompileOptions& options) {
    return {.skip_shebang = options.skips_shebang, .short_open_tag = options.short_open_tag};
}

Contents compile_or_fail(std::string_view source, const CompileOptions& options) {
    const Unit unit = compile(source, options);
    vm::report_diagnostics(unit, *options.path);
    return Contents(unit);
}

}  // namespace

std::string dump(Stage stage, Format format, std::string_view source, CompileOptions options) {
    if (stage == Stage::Tokens) {
        options.skips_shebang = false;  // every byte is in a token
        return dump_tokens(source, syntax::tokenize(source, syntax_options(options)), format);
    }
    if (stage == Stage::Ast) {
        Arena arena;
        const syntax::ParseResult parsed = syntax::parse(source, syntax_options(options), arena);
        if (parsed.root) return dump_ast(*parsed.root, format);
    }
    std::vector<CodeOrigin> origins;
    options.origins = &origins;
    const Contents contents = compile_or_fail(source, options);
    return stage == Stage::Classes ? dump_classes(contents.classes, format) : dump_bytecode(contents, format, origins);
}

std::string explore(std::string_view source, const CompileOptions& given) {
    std::vector<CodeOrigin> origins;
    CompileOptions options = given;
    options.origins = &origins;
    const Contents contents = compile_or_fail(source, options);
    const std::string bytecode = dump_bytecode(contents, Format::Json, origins);
    const std::string data =
        fmt::format(R"({{"file":{},"tokens":{},"nodes":{},"functions":{},"classes":{}}})", json_string(*options.path),
                    dump(Stage::Tokens, Format::Json, source, given), dump(Stage::Ast, Format::Json, source, given),
                    bytecode, dump_classes(contents.classes, Format::Json));
    constexpr std::string_view kMark = "{/*data*/}";
    std::string page(kExplorerPage);
    return page.replace(page.find(kMark), kMark.size(), data);
}

}  // namespace tusk::inspect
