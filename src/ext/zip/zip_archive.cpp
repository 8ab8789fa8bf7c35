// The methods of ZipArchive. A name that is not found becomes an index that libzip refuses.
#include "ext/zip/zip_archive.h"

#include "ext/standard/call_function.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/tree.h"
#include "ext/standard/streams/wrapper.h"
#include "ext/zip/zip_archive.stub.h"
#include "runtime/reference.h"

namespace tusk::ext {
namespace {

constexpr int64_t kKeepEmptyFile = 16;

zip_flags_t bits(int64_t flags) { return static_cast<zip_flags_t>(flags); }
zip_uint64_t at(int64_t index) { return static_cast<zip_uint64_t>(index); }

const String& require_filled(const String& text, uint32_t position = 1) {
    if (text.is_empty()) throw_argument_value_error(position, "must not be empty");
    return text;
}

/// Negative if there is none.
int64_t locate(ZipArchive& self, const String& name, int64_t flags = 0) {
    zip_t* archive = self.get();
    return zip_name_locate(archive, require_filled(name).c_str(), bits(flags));
}

uint16_t comment_size(const String& comment, uint32_t position) {
    if (comment.size() > UINT16_MAX) throw_argument_value_error(position, "must be less than {} bytes", UINT16_MAX);
    return static_cast<uint16_t>(comment.size());
}

Value added_files(ZipArchive& self, const Value& paths, const Array& options) {
    return paths.is_array() && add_files(self, paths.as_array(), options) ? paths : Value(false);
}

bool extract_named(ZipArchive& self, const Value& name, const std::string& directory) {
    if (!name.is_string()) return true;
    const int64_t index = zip_name_locate(self.get(), name.as_string().c_str(), 0);
    return index >= 0 && zip::extract_entry(self.get(), at(index), directory);
}

}  // namespace

Value ZipArchive_open(ZipArchive& self, String& given, int64_t flags) {
    if (!is_path_allowed(require_filled(require_path(given)))) return false;
    const std::string path = normalized_path(given);
    if (self.is_open() && !self.close().empty()) {
        function_warning("Empty string as source");
        return false;
    }
    if (FileStatus file;
        !(flags & (ZIP_TRUNCATE | ZIP_RDONLY)) && stat(path.c_str(), &file) == 0 && file.st_size == 0) {
        function_deprecated("Using empty file as ZipArchive is deprecated");
        flags |= ZIP_TRUNCATE;
    }
    const int error = self.open(path, static_cast<int>(flags));
    return error ? Value(error) : Value(true);
}

bool ZipArchive_close(ZipArchive& self) {
    self.get();
    const std::string message = self.close();
    if (!message.empty() && !has_pending()) function_warning("{}", message);
    return message.empty();
}

bool ZipArchive_setPassword(ZipArchive& self, String& password) {
    zip_t* archive = self.get();
    return !password.is_empty() && zip_set_default_password(archive, password.c_str()) == 0;
}

int64_t ZipArchive_count(ZipArchive& self) { return zip_get_num_entries(self.get(), 0); }
void ZipArchive_clearError(ZipArchive& self) { self.clear_error(); }

Str ZipArchive_getStatusString(ZipArchive& self) {
    zip_error_t error = self.error();
    Str message = String::make(zip_error_strerror(&error));
    zip_error_fini(&error);
    return message;
}

bool ZipArchive_addEmptyDir(ZipArchive& self, String& name, int64_t flags) {
    zip_t* archive = self.get();
    if (name.is_empty() || (self.last_id = zip_dir_add(archive, name.c_str(), bits(flags))) < 0) return false;
    self.clear_error();
    return true;
}

bool ZipArchive_addFromString(ZipArchive& self, String& name, String& content, int64_t flags) {
    return self.add(self.source_for(content), name.c_str(), bits(flags));
}

bool ZipArchive_addFile(ZipArchive& self, String& path, String& name, int64_t start, int64_t length, int64_t flags) {
    require_filled(require_path(path));
    return self.add(self.source_for_file(path, start, length, flags), (name.is_empty() ? path : name).c_str(),
                    bits(flags));
}

bool ZipArchive_replaceFile(ZipArchive& self, String& path, int64_t index, int64_t start, int64_t length,
                            int64_t flags) {
    require_filled(require_path(path));
    if (index < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    return self.add(self.source_for_file(path, start, length, flags), nullptr, bits(flags), at(index));
}

Value ZipArchive_addGlob(ZipArchive& self, String& pattern, int64_t flags, const Array& options) {
    return added_files(self, call_function("glob", {require_filled(require_path(pattern)), flags}), options);
}

Value ZipArchive_addPattern(ZipArchive& self, String& pattern, String& directory, const Array& options) {
    require_filled(pattern);
    const Value names = call_function("scandir", {require_path(directory, 2)});
    const Value matches = names.is_array() ? call_function("preg_grep", {pattern, names}) : names;
    if (!matches.is_array()) return false;
    Arr paths = Array::make();
    for (const Value& name : matches.as_array().values()) {
        const std::string path = fmt::format("{}/{}", directory, name.as_string());
        if (FileStatus file; stat(path.c_str(), &file) == 0 && !S_ISDIR(file.st_mode))
            paths->append(Value::string(path));
    }
    return added_files(self, paths, options);
}

bool ZipArchive_renameIndex(ZipArchive& self, int64_t index, String& name) {
    return index >= 0 && zip_file_rename(self.get(), at(index), require_filled(name, 2).c_str(), 0) == 0;
}
bool ZipArchive_renameName(ZipArchive& self, String& name, String& new_name) {
    require_filled(new_name, 2);
    return ZipArchive_renameIndex(self, locate(self, name), new_name);
}

bool ZipArchive_setArchiveComment(ZipArchive& self, String& comment) {
    return zip_set_archive_comment(self.get(), comment.data(), comment_size(comment, 1)) == 0;
}
Value ZipArchive_getArchiveComment(ZipArchive& self, int64_t flags) {
    int size = 0;
    const char* comment = zip_get_archive_comment(self.get(), &size, bits(flags));
    return comment ? Value::string({comment, static_cast<size_t>(size)}) : Value(false);
}

bool ZipArchive_setArchiveFlag(ZipArchive& self, int64_t flag, int64_t value) {
    zip_t* archive = self.get();
    if (flag != kKeepEmptyFile) return zip_set_archive_flag(archive, bits(flag), value != 0) == 0;
    self.keeps_empty_file = value != 0;
    return true;
}
int64_t ZipArchive_getArchiveFlag(ZipArchive& self, int64_t flag, int64_t flags) {
    zip_t* archive = self.get();
    return flag == kKeepEmptyFile ? self.keeps_empty_file : zip_get_archive_flag(archive, bits(flag), bits(flags));
}

bool ZipArchive_setCommentIndex(ZipArchive& self, int64_t index, String& comment) {
    return zip_file_set_comment(self.get(), at(index), comment.data(), comment_size(comment, 2), 0) == 0;
}
bool ZipArchive_setCommentName(ZipArchive& self, String& name, String& comment) {
    comment_size(comment, 2);
    const int64_t index = locate(self, name);
    return index >= 0 && ZipArchive_setCommentIndex(self, index, comment);
}

Value ZipArchive_getCommentIndex(ZipArchive& self, int64_t index, int64_t flags) {
    zip_uint32_t size = 0;
    const char* comment = zip_file_get_comment(self.get(), at(index), &size, bits(flags));
    return comment ? Value::string({comment, size}) : Value(false);
}
Value ZipArchive_getCommentName(ZipArchive& self, String& name, int64_t flags) {
    const int64_t index = locate(self, name);
    return index < 0 ? Value(false) : ZipArchive_getCommentIndex(self, index, flags);
}

bool ZipArchive_setMtimeIndex(ZipArchive& self, int64_t index, int64_t time, int64_t flags) {
    return zip_file_set_mtime(self.get(), at(index), time, bits(flags)) == 0;
}
bool ZipArchive_setMtimeName(ZipArchive& self, String& name, int64_t time, int64_t flags) {
    const int64_t index = locate(self, name);
    return index >= 0 && ZipArchive_setMtimeIndex(self, index, time, flags);
}

bool ZipArchive_deleteIndex(ZipArchive& self, int64_t index) {
    zip_t* archive = self.get();
    return index >= 0 && zip_delete(archive, at(index)) == 0;
}
bool ZipArchive_deleteName(ZipArchive& self, String& name) {
    return !name.is_empty() && ZipArchive_deleteIndex(self, locate(self, name));
}

Value ZipArchive_statIndex(ZipArchive& self, int64_t index, int64_t flags) {
    zip_stat_t facts;
    if (zip_stat_index(self.get(), at(index), bits(flags), &facts) != 0) return false;
    Arr result = Array::make(8);
    result->set_name("name", Value::string(facts.name));
    result->set_name("index", facts.index);
    result->set_name("crc", facts.crc);
    result->set_name("size", facts.size);
    result->set_name("mtime", facts.mtime);
    result->set_name("comp_size", facts.comp_size);
    result->set_name("comp_method", facts.comp_method);
    result->set_name("encryption_method", facts.encryption_method);
    return result;
}
Value ZipArchive_statName(ZipArchive& self, String& name, int64_t flags) {
    const int64_t index = locate(self, require_path(name), flags);
    return index < 0 ? Value(false) : ZipArchive_statIndex(self, index, flags);
}

Value ZipArchive_locateName(ZipArchive& self, String& name, int64_t flags) {
    const int64_t index = require_path(name).is_empty() ? -1 : locate(self, name, flags);
    return index < 0 ? Value(false) : Value(index);
}
Value ZipArchive_getNameIndex(ZipArchive& self, int64_t index, int64_t flags) {
    const char* name = zip_get_name(self.get(), at(index), bits(flags));
    return name ? Value::string(name) : Value(false);
}

bool ZipArchive_unchangeArchive(ZipArchive& self) { return zip_unchange_archive(self.get()) == 0; }
bool ZipArchive_unchangeAll(ZipArchive& self) { return zip_unchange_all(self.get()) == 0; }
bool ZipArchive_unchangeIndex(ZipArchive& self, int64_t index) {
    zip_t* archive = self.get();
    return index >= 0 && zip_unchange(archive, at(index)) == 0;
}
bool ZipArchive_unchangeName(ZipArchive& self, String& name) {
    return !name.is_empty() && ZipArchive_unchangeIndex(self, locate(self, name));
}

bool ZipArchive_extractTo(ZipArchive& self, String& target, const Value& files) {
    const int64_t count = ZipArchive_count(self);
    const std::string directory(require_path(target).view());
    if (directory.empty() || !is_path_allowed(directory)) return false;
    if (!make_directories(directory)) {
        function_warning("{}", std::strerror(errno));
        return false;
    }
    forget_file_status();
    if (files.is_string()) return extract_named(self, files, directory);
    if (files.is_array()) {
        for (const Value& name : files.as_array().values()) {
            if (!extract_named(self, Value(name.deref()), directory)) return false;
        }
        return !files.as_array().is_empty();
    }
    for (int64_t index = 0; index < count; ++index) {
        if (!zip::extract_entry(self.get(), at(index), directory)) return false;
    }
    return true;
}

Value ZipArchive_getFromIndex(ZipArchive& self, int64_t index, int64_t length, int64_t flags) {
    zip_stat_t facts;
    if (zip_stat_index(self.get(), at(index), bits(flags), &facts) != 0) return false;
    if (facts.size == 0) return String::empty();
    const zip::OwnedFile file(zip_fopen_index(self.get(), at(index), bits(flags)));
    if (!file) return false;
    return zip::read_bytes(file.get(), length > 0 ? static_cast<size_t>(length) : facts.size);
}
Value ZipArchive_getFromName(ZipArchive& self, String& name, int64_t length, int64_t flags) {
    const int64_t index = locate(self, require_path(name), flags);
    return index < 0 ? Value(false) : ZipArchive_getFromIndex(self, index, length, flags);
}

Value ZipArchive_getStreamIndex(ZipArchive& self, int64_t index, int64_t flags) {
    return or_false(zip::open_entry(self.get(), at(index), bits(flags)));
}
Value ZipArchive_getStreamName(ZipArchive& self, String& name, int64_t flags) {
    const int64_t index = zip_name_locate(self.get(), require_path(name).c_str(), bits(flags));
    return index < 0 ? Value(false) : ZipArchive_getStreamIndex(self, index, flags);
}
Value ZipArchive_getStream(ZipArchive& self, String& name) { return ZipArchive_getStreamName(self, name, 0); }

bool ZipArchive_setExternalAttributesIndex(ZipArchive& self, int64_t index, int64_t system, int64_t attributes,
                                           int64_t flags) {
    return zip_file_set_external_attributes(self.get(), at(index), bits(flags), static_cast<uint8_t>(system),
                                            static_cast<uint32_t>(attributes)) == 0;
}
bool ZipArchive_setExternalAttributesName(ZipArchive& self, String& name, int64_t system, int64_t attributes,
                                          int64_t flags) {
    const int64_t index = locate(self, name);
    return index >= 0 && ZipArchive_setExternalAttributesIndex(self, index, system, attributes, flags);
}

bool ZipArchive_getExternalAttributesIndex(ZipArchive& self, int64_t index, Reference& system, Reference& attributes,
                                           int64_t flags) {
    uint8_t found_system = 0;
    uint32_t found = 0;
    if (zip_file_get_external_attributes(self.get(), at(index), bits(flags), &found_system, &found) != 0) return false;
    assign(system, int{found_system});
    assign(attributes, found);
    return true;
}
bool ZipArchive_getExternalAttributesName(ZipArchive& self, String& name, Reference& system, Reference& attributes,
                                          int64_t flags) {
    const int64_t index = locate(self, name);
    return index >= 0 && ZipArchive_getExternalAttributesIndex(self, index, system, attributes, flags);
}

bool ZipArchive_setCompressionIndex(ZipArchive& self, int64_t index, int64_t method, int64_t level) {
    return zip_set_file_compression(self.get(), at(index), static_cast<int32_t>(method), bits(level)) == 0;
}
bool ZipArchive_setCompressionName(ZipArchive& self, String& name, int64_t method, int64_t level) {
    const int64_t index = locate(self, name);
    return index >= 0 && ZipArchive_setCompressionIndex(self, index, method, level);
}

bool ZipArchive_setEncryptionIndex(ZipArchive& self, int64_t index, int64_t method, String* password) {
    return self.set_encryption(at(index), method, password ? password->c_str() : nullptr);
}
bool ZipArchive_setEncryptionName(ZipArchive& self, String& name, int64_t method, String* password) {
    const int64_t index = locate(self, name);
    return index >= 0 && ZipArchive_setEncryptionIndex(self, index, method, password);
}

bool ZipArchive_registerProgressCallback(ZipArchive& self, double rate, const Callable& callback) {
    self.report_progress(rate, callback);
    return true;
}
bool ZipArchive_registerCancelCallback(ZipArchive& self, const Callable& callback) {
    self.ask_to_cancel(callback);
    return true;
}

bool ZipArchive_isCompressionMethodSupported(Class&, int64_t method, bool encodes) {
    return zip_compression_method_supported(static_cast<int32_t>(method), encodes);
}
bool ZipArchive_isEncryptionMethodSupported(Class&, int64_t method, bool encodes) {
    return zip_encryption_method_supported(static_cast<uint16_t>(method), encodes);
}

}  // namespace tusk::ext
