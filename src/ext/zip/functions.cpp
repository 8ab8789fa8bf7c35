// The deprecated zip_* functions.
#include "ext/zip/functions.stub.h"

#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "ext/zip/entries.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

struct ZipDirectory : Resource {
    static constexpr std::string_view kName = "Zip Directory";
    std::string_view open_type_name() const override { return kName; }
    void on_close() override { archive.reset(); }

    zip::OwnedArchive archive;
    zip_uint64_t next = 0;
};

struct ZipEntry : Resource {
    static constexpr std::string_view kName = "Zip Entry";
    std::string_view open_type_name() const override { return kName; }
    void on_close() override { file.reset(); }

    Ref<ZipDirectory> directory;
    zip::OwnedFile file;
    zip_stat_t facts{};
    Str name;
};

template <class T>
T& resource(const Value& value, uint32_t position = 1) {
    if (!value.is_resource())
        throw_argument_type_error(position, "must be of type resource, {} given", value_name(value));
    T* found = value.as_resource().is_closed() ? nullptr : dynamic_cast<T*>(&value.as_resource());
    if (!found)
        throw_type_error("{}(): supplied resource is not a valid {} resource", running_function_name(), T::kName);
    return *found;
}

}  // namespace

Value php_zip_open(String& path) {
    if (require_path(path).is_empty()) throw_argument_value_error(1, "must not be empty");
    if (!is_path_allowed(path)) return false;
    int error = 0;
    zip::OwnedArchive archive(zip_open(path.c_str(), 0, &error));
    if (!archive) return error;
    auto directory = make_resource<ZipDirectory>();
    directory->archive = std::move(archive);
    return Ref<Resource>(*directory);
}

void php_zip_close(const Value& zip) { resource<ZipDirectory>(zip).close(); }

Value php_zip_read(const Value& zip) {
    auto& directory = resource<ZipDirectory>(zip);
    zip_stat_t facts;
    if (zip_stat_index(directory.archive.get(), directory.next, 0, &facts) != 0) return false;
    auto entry = make_resource<ZipEntry>();
    entry->directory = directory;
    entry->facts = facts;
    entry->name = String::make(facts.name);
    entry->file.reset(zip_fopen_index(directory.archive.get(), directory.next++, 0));
    return entry->file ? Value(Ref<Resource>(*entry)) : Value(false);
}

bool php_zip_entry_open(const Value& zip, const Value& entry, String&) {
    const auto& opened = resource<ZipEntry>(entry, 2);
    resource<ZipDirectory>(zip);
    return opened.file != nullptr;
}

bool php_zip_entry_close(const Value& entry) {
    resource<ZipEntry>(entry).close();
    return true;
}

Value php_zip_entry_read(const Value& entry, int64_t length) {
    return zip::read_bytes(resource<ZipEntry>(entry).file.get(), length > 0 ? static_cast<size_t>(length) : 1024);
}

Value php_zip_entry_name(const Value& entry) { return resource<ZipEntry>(entry).name; }
Value php_zip_entry_compressedsize(const Value& entry) { return resource<ZipEntry>(entry).facts.comp_size; }
Value php_zip_entry_filesize(const Value& entry) { return resource<ZipEntry>(entry).facts.size; }

Value php_zip_entry_compressionmethod(const Value& entry) {
    constexpr std::string_view kNames[] = {"stored",   "shrunk",    "reduced",  "reduced",   "reduced",  "reduced",
                                           "imploded", "tokenized", "deflated", "deflatedX", "implodedX"};
    const size_t method = resource<ZipEntry>(entry).facts.comp_method;
    return method < std::size(kNames) ? Value::string(kNames[method]) : Value(false);
}

}  // namespace tusk::ext
