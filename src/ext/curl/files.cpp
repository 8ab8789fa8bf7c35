// The descriptions of files to upload.
#include "ext/curl/files.stub.h"

#include "ext/standard/streams/wrapper.h"
#include "runtime/convert.h"
#include "runtime/properties.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

Str get(Object& file, std::string_view name) { return to_string(read_property(file, intern(name), &file.cls())); }
void set(Object& file, std::string_view name, const String& value) {
    write_property(file, intern(name), value, &file.cls());
}

}  // namespace

void CURLFile___construct(Object& self, String& path, String* type, String* shown_name) {
    set(self, "name", require_path(path));
    if (type) set(self, "mime", *type);
    if (shown_name) set(self, "postname", *shown_name);
}

Value php_curl_file_create(String& path, String* type, String* shown_name) {
    Ref<Object> file = Object::make(builtin_class("CURLFile"));
    CURLFile___construct(*file, path, type, shown_name);
    return file;
}

Str CURLFile_getFilename(Object& self) { return get(self, "name"); }
Str CURLFile_getMimeType(Object& self) { return get(self, "mime"); }
Str CURLFile_getPostFilename(Object& self) { return get(self, "postname"); }
void CURLFile_setMimeType(Object& self, String& type) { set(self, "mime", type); }
void CURLFile_setPostFilename(Object& self, String& name) { set(self, "postname", name); }

void CURLStringFile___construct(Object& self, String& data, String& shown_name, String& type) {
    set(self, "data", data);
    set(self, "postname", shown_name);
    set(self, "mime", type);
}

}  // namespace tusk::ext
