// stubgen SOURCE_DIR OUTPUT_DIR STUB...
// Writes a header for each stub, named by its path under SOURCE_DIR, and registry.cpp for all of them.
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <optional>

#include "stubgen/emit.h"

namespace tusk::stubgen {
namespace {

using Path = std::filesystem::path;

std::optional<std::string> read_file(const Path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) return std::nullopt;
    return std::string(std::istreambuf_iterator<char>(file), {});
}

void write_if_changed(const Path& path, const std::string& content) {
    if (read_file(path) == content) return;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream file(path, std::ios::binary);
    if (!(file << content).flush()) throw StubError(path, "cannot write the file");
}

void generate(const Path& source_dir, const Path& output_dir, std::span<char*> paths) {
    std::vector<Stub> stubs;
    for (const char* path : paths) {
        const std::optional<std::string> source = read_file(source_dir / path);
        if (!source) throw StubError(source_dir / path, "cannot read the file");
        stubs.push_back(read_stub(path, *source));
    }
    write_if_changed(output_dir / "registry.cpp", emit_registry(stubs));
    for (const Stub& stub : stubs) write_if_changed((output_dir / stub.path).replace_extension("h"), emit_header(stub));
}

}  // namespace
}  // namespace tusk::stubgen

int main(int argc, char** argv) {
    if (argc < 3) {
        std::fputs("Usage: stubgen SOURCE_DIR OUTPUT_DIR STUB...\n", stderr);
        return 2;
    }
    try {
        tusk::stubgen::generate(argv[1], argv[2], {argv + 3, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "stubgen: %s\n", error.what());
        return 1;
    }
    return 0;
}
