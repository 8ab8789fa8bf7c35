#include "vm/cache/code_cache.h"

#include <link.h>

#include <algorithm>

#include "runtime/background.h"
#include "runtime/engine.h"
#include "runtime/extension_state.h"
#include "vm/cache/packing.h"
#include "vm/cache/read_ahead.h"
#include "vm/cache/store.h"

// The linker's name for the start of the program or library that this is in.
extern "C" [[gnu::visibility("hidden")]] const ElfW(Ehdr) __ehdr_start;  // NOLINT(*-reserved-identifier,*-naming)

namespace tusk::vm::cache {
namespace {

/// Below this, compiling is quicker than reading an entry.
constexpr size_t kShortestCached = 512;

/// The linker's hash of this build, or nothing.
std::string_view build_id() {
    const auto* image = reinterpret_cast<const char*>(&__ehdr_start);
    const std::span segments(reinterpret_cast<const ElfW(Phdr)*>(image + __ehdr_start.e_phoff), __ehdr_start.e_phnum);
    const auto first = std::ranges::find(segments, ElfW(Word){PT_LOAD}, &ElfW(Phdr)::p_type);
    for (const ElfW(Phdr) & segment : segments) {
        if (segment.p_type != PT_NOTE) continue;
        const char* start = image + (segment.p_vaddr - first->p_vaddr);
        const auto aligned = [&](size_t size) { return (size + segment.p_align - 1) & -segment.p_align; };
        for (const char* next = start; next < start + segment.p_memsz;) {
            const auto& note = *reinterpret_cast<const ElfW(Nhdr)*>(next);
            const char* content = next + aligned(sizeof note + note.n_namesz);
            if (note.n_type == NT_GNU_BUILD_ID) return {content, note.n_descsz};
            next = content + aligned(note.n_descsz);
        }
    }
    return {};
}

class CodeCache : public LastingState {
public:
    CodeCache() {
        const std::string_view build = build_id();
        if (!ini().get_bool("tusk.cache") || build.empty()) return;
        const auto most_bytes =
            static_cast<uint64_t>(std::max<int64_t>(parse_quantity(ini().get_string("tusk.cache_size")), 0));
        store_ = Store::open(Store::default_folder(), most_bytes);
        // The compiler knows which builtins there are.
        const BuiltinTables& builtins = *engine().services.builtins;
        const auto sapi = std::ranges::lower_bound(builtins.constants, "PHP_SAPI", {}, &BuiltinDeclaration::key);
        compiler_ = Digest::of(
            fmt::format("{} {} {} {} {}", build, builtins.functions.size(), builtins.constants.size(),
                        sapi == builtins.constants.end() ? "" : sapi->source, ini().get_string("disable_functions")));
        const Array& files = *engine().included_files;
        program_ = Digest::of(files.is_empty() ? "" : files.key_at(0).as_string().view(), compiler_);
    }

    std::optional<Unit> load(const SourceVersion& version, const CompileOptions& options) const {
        if (!store_) return std::nullopt;
        const Digest alias = alias_for(version, options);
        const std::optional<ReadAhead::Found> early = read_ahead_.take(alias);
        const std::optional<Digest> key = early ? early->key : store_->read_alias(alias);
        const std::optional<Entry> entry = early ? Entry::in(early->bytes) : key ? read(*key) : std::nullopt;
        if (!entry || !entry->serves(*options.path)) return std::nullopt;
        read_ahead_.note(*store_, program_, {alias, *key});
        return unpack(entry->unit, *options.path);
    }

    Unit load_or_compile(std::string_view source, const CompileOptions& options, const SourceVersion* version) const {
        if (!store_) return compile(source, options);
        // A unit that names its path is valid only there. The first such takes the plain key, and others add theirs.
        const Digest plain_key = key_for(source, options);
        Digest key = plain_key;
        std::optional<Entry> entry = read(key);
        if (entry && !entry->serves(*options.path)) entry = read(key = Digest::of(*options.path, plain_key));
        Unit unit = entry ? unpack(entry->unit, *options.path) : compile(source, options);
        if (!entry && !write(key, unit, *options.path)) return unit;
        if (!version) return unit;
        const Digest alias = alias_for(*version, options);
        background_.post([store = store_, alias, key] { store->write_alias(alias, key); });
        read_ahead_.note(*store_, program_, {alias, key});
        return unit;
    }

private:
    struct Entry {
        /// Empty if any will do.
        std::string_view path;
        const char* unit;

        static Entry in(std::string_view bytes) {
            const size_t end = bytes.find('\0');
            return {bytes.substr(0, end), bytes.data() + end + 1};
        }
        bool serves(std::string_view wanted) const { return path.empty() || path == wanted; }
    };

    Digest key_for(std::string_view source, const CompileOptions& options) const {
        const int64_t settings[] = {options.skips_shebang, options.short_open_tag, options.compiles_assertions,
                                    options.first_anonymous_class, ini().precision};
        return Digest::of(source, Digest::of({reinterpret_cast<const char*>(settings), sizeof settings}, compiler_));
    }

    /// The device is left out, as its number may differ after a restart.
    Digest alias_for(const SourceVersion& version, const CompileOptions& options) const {
        const uint64_t facts[] = {version.inode, version.size, version.changed};
        return Digest::of({reinterpret_cast<const char*>(facts), sizeof facts}, key_for(*options.path, options));
    }

    bool write(Digest key, const Unit& unit, const String& path) const {
        const std::optional<std::string> packed = unit.script ? pack(unit, path) : std::nullopt;
        if (!packed) return false;
        std::string bytes = fmt::format("{}{}{}", unit.names_its_path ? path.view() : "", '\0', *packed);
        background_.post([store = store_, key, bytes = std::move(bytes)] { store->write(key, bytes); });
        return true;
    }

    std::optional<Entry> read(Digest key) const {
        const std::optional<std::string_view> bytes = store_->read(key, engine().declarations.arena);
        return bytes ? std::optional(Entry::in(*bytes)) : std::nullopt;
    }

    Background& background_ = state<Background>();
    ReadAhead& read_ahead_ = state<ReadAhead>();
    std::optional<Store> store_;
    Digest compiler_{};
    /// Of the first script's path.
    Digest program_{};
};

}  // namespace

std::optional<Unit> load(const SourceVersion& version, const CompileOptions& options) {
    if (options.decode || version.size < kShortestCached) return std::nullopt;
    return state<CodeCache>().load(version, options);
}

Unit load_or_compile(std::string_view source, const CompileOptions& options, const SourceVersion* version) {
    if (options.is_code || options.decode || source.size() < kShortestCached) return compile(source, options);
    return state<CodeCache>().load_or_compile(source, options, version);
}

void finish() { state<ReadAhead>().save(); }

}  // namespace tusk::vm::cache
