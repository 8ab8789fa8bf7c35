#pragma once

#include "ext/spl/file_info.h"
#include "ext/standard/streams/csv.h"

namespace tusk::ext {

/// SplFileObject: a stream, and the line or record that was read from it last.
class FileObject : public FileInfo {
public:
    void open(const String& path, const String& mode, bool uses_include_path, Context& context);
    /// For php://temp, which is in no directory.
    void forget_directory() { directory_size_ = 0; }
    /// Throws before the constructor has run.
    Stream& stream() const;
    /// For the same check where the stream is not needed.
    FileObject& constructed();

    void forget_line();
    bool has_line() const { return line || record; }
    /// Each gives false at the end of the file.
    bool read_line(bool for_csv, bool counts);
    bool read_record(const CsvDialect& format);
    /// What the flags ask for.
    bool read_element();

    void add_debug_info(DebugInfo& info) override;

    int64_t options = 0;
    int64_t line_number = 0;
    /// Zero for no limit.
    int64_t longest_line = 0;
    CsvDialect dialect;
    bool has_explicit_escape = false;
    Str line;
    Arr record;

private:
    bool read_one_element();
    bool is_blank() const;

    Ref<Stream> stream_;
    Str mode_;
};

}  // namespace tusk::ext
