#include "embed/builtins.h"

#include <algorithm>

#include "base/ascii.h"
#include "runtime/errors.h"

namespace tusk::embed::detail {
namespace {

tusk::Value refuse(Frame&) {
    function_warning("An embedded script cannot change the host's process");
    return false;
}

constexpr NativeEntry kRefusal[] = {refuse};
constexpr std::string_view kProcessWideFunctions[] = {"chdir", "chroot", "cli_set_process_title", "putenv"};

bool lists(const std::vector<std::string>& names, std::string_view wanted) {
    return std::ranges::any_of(names,
                               [&](const std::string& name) { return ascii::equal_ignoring_case(name, wanted); });
}

std::vector<BuiltinDeclaration> allowed_rows(std::span<const BuiltinDeclaration> table, const Options& options) {
    std::vector<BuiltinDeclaration> rows;
    std::ranges::copy_if(table, std::back_inserter(rows), [&](const BuiltinDeclaration& row) {
        if (!options.extensions) return row.extension != "pcntl";
        return row.extension == "core" || lists(*options.extensions, row.extension);
    });
    return rows;
}

void require_listed(std::string_view what, const std::string& name, std::string_view BuiltinDeclaration::* column) {
    const BuiltinTables& all = ext::builtin_tables();
    const std::string key = ascii::lowercase(name);
    if (!std::ranges::count(all.functions, key, column) && !std::ranges::count(all.classes, key, column))
        throw Error(Error::Kind::Usage, fmt::format("Tusk has no {} \"{}\"", what, name));
}

}  // namespace

std::shared_ptr<const AllowedBuiltins> AllowedBuiltins::by(const Options& options) {
    if (options.extensions || !options.disabled_functions.empty()) return std::make_shared<AllowedBuiltins>(options);
    static const auto by_default = std::make_shared<const AllowedBuiltins>(Options());
    return by_default;
}

AllowedBuiltins::AllowedBuiltins(const Options& options)
    : functions_(allowed_rows(ext::builtin_tables().functions, options)),
      classes_(allowed_rows(ext::builtin_tables().classes, options)),
      constants_(allowed_rows(ext::builtin_tables().constants, options)) {
    for (const std::string& name : options.extensions.value_or(std::vector<std::string>()))
        require_listed("extension", name, &BuiltinDeclaration::extension);
    for (const std::string& name : options.disabled_functions)
        require_listed("function", name, &BuiltinDeclaration::key);

    std::erase_if(functions_, [&](const auto& row) { return lists(options.disabled_functions, row.key); });
    for (BuiltinDeclaration& function : functions_) {
        if (std::ranges::count(kProcessWideFunctions, function.key)) function.entries = kRefusal;
    }
    for (BuiltinDeclaration& constant : constants_) {
        if (constant.key == "PHP_SAPI") constant.source = "const PHP_SAPI = 'embed';";
        if (constant.key == "PHP_BINARY") constant.source = "const PHP_BINARY = '';";
    }
    tables = {functions_, classes_, constants_};
}

}  // namespace tusk::embed::detail
