#include "cli/source.h"

#include <fcntl.h>
#include <unistd.h>

#include "runtime/string_builder.h"
#include "vm/scripts.h"

namespace tusk::cli {
namespace {

Str read_all(int descriptor) {
    constexpr size_t kChunk = 16384;
    StringBuilder text;
    while (true) {
        const ssize_t count = read(descriptor, text.reserve(kChunk), kChunk);
        if (count == 0) return text.finish();
        if (count < 0 && errno != EINTR) return nullptr;
        if (count > 0) text.commit(static_cast<size_t>(count));
    }
}

}  // namespace

Str read_file(const std::string& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return nullptr;
    Str text = read_all(descriptor);
    close(descriptor);
    return text;
}

Source read_source(const std::optional<std::string>& file) {
    if (!file) return {"Standard input code", "Standard input code", read_all(STDIN_FILENO)};
    Str text = read_file(*file);
    if (!text) fmt::print(stderr, "Could not open input file: {}\n", *file);
    const std::unique_ptr<char, decltype(&std::free)> resolved(realpath(file->c_str(), nullptr), std::free);
    return {*file, resolved ? resolved.get() : *file, std::move(text)};
}

CompileOptions options_for_main(std::string_view path) {
    CompileOptions options = vm::compile_options_for(path);
    options.skips_shebang = true;
    return options;
}

}  // namespace tusk::cli
