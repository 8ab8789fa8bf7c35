#include "ext/spl/file_object.h"

#include "ext/spl/file_object.stub.h"
#include "ext/standard/scanf.h"
#include "ext/standard/streams/handles.h"
#include "ext/standard/streams/status.h"
#include "ext/standard/streams/wrapper.h"

namespace tusk::ext {
namespace {

enum FileFlag : int64_t { kDropNewLine = 1, kReadAhead = 2, kSkipEmpty = 4, kReadCsv = 8, kAllFlags = 15 };

/// The object's dialect, changed by those arguments from `position` on that were given.
CsvDialect dialect_from(FileObject& self, const String& separator, const String& enclosure, const String& escape,
                        uint32_t position) {
    CsvDialect dialect = self.constructed().dialect;
    const uint32_t given = current_frame().argument_count;
    if (given >= position) dialect.set_separator(separator, position);
    if (given >= position + 1) dialect.set_enclosure(enclosure, position + 1);
    if (given >= position + 2) {
        dialect.set_escape(escape, position + 2);
    } else if (!self.has_explicit_escape) {
        function_deprecated(
            "the $escape parameter must be provided, as its default value will change, either explicitly or via "
            "SplFileObject::setCsvControl()");
    }
    return dialect;
}

Str require_line(FileObject& self, bool counts) {
    if (!self.read_line(false, counts))
        throw_exception("RuntimeException", "Cannot read from file {}", *self.pathname());
    return self.line;
}

}  // namespace

void FileObject::open(const String& path, const String& mode, bool uses_include_path, Context& context) {
    if (stream_) throw_error("Cannot call constructor twice");
    stream_ = throwing_warnings("RuntimeException", [&] {
        if (file_fact(path, FileFact::IsDirectory).is_true())
            throw_exception("LogicException", "Cannot use SplFileObject with directories");
        return open_stream(path, mode, &context, uses_include_path);
    });
    if (!stream_) throw_exception("RuntimeException", "Cannot open file '{}'", path);
    stream_->may_be_closed = false;
    mode_ = mode;
    set_pathname(*stream_->uri);  // it may have been found on the include path
}

Stream& FileObject::stream() const {
    if (!stream_ || stream_->is_closed()) throw_unconstructed();
    return *stream_;
}

FileObject& FileObject::constructed() {
    stream();
    return *this;
}

void FileObject::forget_line() {
    line = nullptr;
    record = nullptr;
}

bool FileObject::read_line(bool for_csv, bool counts) {
    forget_line();
    if (stream().at_end()) return false;
    line = stream().read_line(longest_line > 0 ? static_cast<size_t>(longest_line) : Stream::kUnlimited);
    if (!line) line = String::empty();
    if (!for_csv && (options & kDropNewLine) && line->view().ends_with('\n'))
        line = String::make(without_line_ending(*line));
    line_number += counts;
    return true;
}

bool FileObject::is_blank() const {
    const bool drops_ending = (options & kReadCsv) && (options & kDropNewLine);
    return line && (line->is_empty() || (drops_ending && (*line == "\n" || *line == "\r\n")));
}

bool FileObject::read_record(const CsvDialect& format) {
    do {
        if (!read_line(true, static_cast<bool>(line))) return false;
    } while ((options & kSkipEmpty) && is_blank());
    record = parse_csv(line, format, &stream());
    return true;
}

bool FileObject::read_one_element() {
    if (options & kReadCsv) return read_record(dialect);
    Function* reader = cls().is(ClassFlag::Builtin) ? nullptr : cls().find_method("getCurrentLine");
    if (!reader || !is_overridden(reader)) return read_line(false, static_cast<bool>(line));
    forget_line();
    if (stream().at_end()) return false;
    const Value element = call_method(*this, *reader);
    line_number += has_line();
    if (!element.is_string())
        throw_type_error("{}::getCurrentLine(): Return value must be of type string, {} returned", cls().display_name(),
                         value_name(element));
    line = element.as_string();
    return true;
}

bool FileObject::read_element() {
    while (read_one_element()) {
        if (!(options & kSkipEmpty) || !is_blank()) return true;
        forget_line();
    }
    return false;
}

void FileObject::add_debug_info(DebugInfo& info) {
    if (!stream_) return;
    info.add("SplFileObject", "openMode", mode_);
    info.add("SplFileObject", "delimiter", String::character(dialect.separator));
    info.add("SplFileObject", "enclosure", String::character(dialect.enclosure));
}

void SplFileObject___construct(FileObject& self, String& path, String& mode, bool uses_include_path,
                               const Value& context) {
    self.open(require_path(path), mode, uses_include_path, Context::from(context, 4));
}

void SplTempFileObject___construct(FileObject& self, int64_t most_in_memory) {
    const std::string path = most_in_memory < 0 ? "php://memory"
                             : current_frame().argument_count == 0
                                 ? "php://temp"
                                 : fmt::format("php://temp/maxmemory:{}", most_in_memory);
    self.open(*String::make(path), intern("wb"), false, Context::shared_default());
    self.forget_directory();
}

void SplFileObject_rewind(FileObject& self) {
    if (!self.stream().seek(0)) throw_exception("RuntimeException", "Cannot rewind file {}", *self.pathname());
    self.forget_line();
    self.line_number = 0;
    if (self.options & kReadAhead) self.read_element();
}

bool SplFileObject_valid(FileObject& self) {
    return self.options & kReadAhead ? self.has_line() : !self.stream().at_end();
}
int64_t SplFileObject_key(FileObject& self) { return self.constructed().line_number; }

Value SplFileObject_current(FileObject& self) {
    if (!self.has_line()) self.read_element();
    return self.record ? Value(self.record) : or_false(self.line);
}

void SplFileObject_next(FileObject& self) {
    self.constructed().forget_line();
    if (self.options & kReadAhead) self.read_element();
    ++self.line_number;
}

void SplFileObject_seek(FileObject& self, int64_t target) {
    if (target < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    SplFileObject_rewind(self);
    for (int64_t i = 0; i < target; ++i) {
        if (!self.read_element()) return;
    }
    if (target > 0 && !(self.options & kReadAhead)) SplFileObject_next(self);
}

Str SplFileObject_fgets(FileObject& self) { return require_line(self, true); }
Str SplFileObject___toString(FileObject& self) {
    return self.line ? self.line : self.read_line(false, false) ? self.line : String::empty();
}

Value SplFileObject_fscanf(FileObject& self, String& format, std::span<Value> targets) {
    return scan_formatted(*require_line(self, static_cast<bool>(self.line)), format, targets);
}

Value SplFileObject_fread(FileObject& self, int64_t length) {
    Stream& stream = self.stream();
    if (length <= 0) throw_argument_value_error(1, "must be greater than 0");
    return or_false(stream.read(static_cast<size_t>(length)));
}

Value SplFileObject_fgetc(FileObject& self) {
    self.forget_line();
    Value byte = read_byte(self.stream());
    self.line_number += byte.is_string() && byte.as_string() == "\n";
    return byte;
}

Value SplFileObject_fgetcsv(FileObject& self, String& separator, String& enclosure, String& escape) {
    return self.read_record(dialect_from(self, separator, enclosure, escape, 1)) ? Value(self.record) : Value(false);
}

Value SplFileObject_fputcsv(FileObject& self, const Array& fields, String& separator, String& enclosure, String& escape,
                            String& ending) {
    const Str text = format_csv(fields, dialect_from(self, separator, enclosure, escape, 2), ending);
    return size_or_false(self.stream().write(*text));
}

void SplFileObject_setCsvControl(FileObject& self, String& separator, String& enclosure, String& escape) {
    CsvDialect dialect = dialect_from(self, separator, enclosure, escape, 1);
    dialect.separator = separator[0];
    dialect.enclosure = enclosure[0];
    self.dialect = dialect;
    self.has_explicit_escape |= current_frame().argument_count >= 3;
}

Arr SplFileObject_getCsvControl(FileObject& self) {
    const CsvDialect& dialect = self.constructed().dialect;
    return Array::list({String::character(dialect.separator), String::character(dialect.enclosure),
                        dialect.escape ? String::character(*dialect.escape) : String::empty()});
}

int64_t SplFileObject_fseek(FileObject& self, int64_t offset, int64_t whence) {
    self.forget_line();
    return self.stream().seek(offset, static_cast<int>(whence)) ? 0 : -1;
}

bool SplFileObject_ftruncate(FileObject& self, int64_t size) {
    if (!self.stream().can_truncate()) throw_exception("LogicException", "Can't truncate file {}", *self.pathname());
    if (size < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    return self.stream().truncate(size);
}

void SplFileObject_setMaxLineLen(FileObject& self, int64_t length) {
    if (length < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    self.constructed().longest_line = length;
}

bool SplFileObject_eof(FileObject& self) { return self.stream().at_end(); }
bool SplFileObject_flock(FileObject& self, int64_t operation, Reference* would_block) {
    return lock_stream(self.stream(), operation, would_block, 1);
}
bool SplFileObject_fflush(FileObject& self) { return self.stream().flush(); }
Value SplFileObject_ftell(FileObject& self) {
    return self.stream().position() < 0 ? Value(false) : Value(self.stream().position());
}
int64_t SplFileObject_fpassthru(FileObject& self) { return pass_through(self.stream()); }
Value SplFileObject_fwrite(FileObject& self, String& data, std::optional<int64_t> length) {
    return write_at_most(self.stream(), data, length);
}
Arr SplFileObject_fstat(FileObject& self) {
    return status_to_value(self.stream().status().value_or(FileStatus{})).as_array();
}
void SplFileObject_setFlags(FileObject& self, int64_t flags) { self.constructed().options = flags; }
int64_t SplFileObject_getFlags(FileObject& self) { return self.constructed().options & kAllFlags; }
int64_t SplFileObject_getMaxLineLen(FileObject& self) { return self.constructed().longest_line; }
Value SplFileObject_hasChildren(FileObject&) { return false; }
Value SplFileObject_getChildren(FileObject&) { return {}; }

}  // namespace tusk::ext
