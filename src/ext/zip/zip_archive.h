// The state of a ZipArchive. libzip reads what was added only when the archive is closed.
#pragma once

#include "ext/zip/entries.h"
#include "runtime/call.h"
#include "runtime/computed_properties.h"

namespace tusk::ext {

class ZipArchive : public ComputedProperties {
public:
    /// Throws unless it is open.
    zip_t* get() const;
    bool is_open() const { return archive_ != nullptr; }
    /// Zero, or libzip's error.
    int open(const std::string& path, int flags);
    /// Writes the changes. Returns libzip's message if that fails, and otherwise nothing.
    std::string close();
    /// Of the last failure, also after closing.
    zip_error_t error() const;
    void clear_error();

    /// Adds an entry, or replaces the one at `index`. `source` may be null after a failure.
    bool add(zip_source_t* source, const char* name, zip_flags_t flags, std::optional<zip_uint64_t> index = {});
    zip_source_t* source_for(const String& bytes);
    bool set_encryption(zip_uint64_t index, int64_t method, const char* password);
    zip_source_t* source_for_file(const String& path, int64_t start, int64_t length, int64_t flags);

    void report_progress(double rate, const Callable& callback);
    void ask_to_cancel(const Callable& callback);

    Value read_computed(const Property& property) override;
    bool is_writable(const Property& property) override {
        throw_error("Cannot write read-only property ZipArchive::${}", *property.name);
    }
    bool needs_finalizing() const override { return is_open(); }
    void finalize() override;
    void trace(Tracer& tracer) const override;

    int64_t last_id = -1;
    /// libzip removes the file of an empty archive, and before version 1.10 has no flag against that.
    bool keeps_empty_file = false;

private:
    std::vector<Str> buffers_;
    Callable on_progress_;
    Callable on_cancel_;
    zip::OwnedArchive archive_;
    std::string path_;
    zip_error_t last_error_{};
};

/// `addGlob` and `addPattern`, once they have their paths.
bool add_files(ZipArchive& zip, const Array& paths, const Array& options);

}  // namespace tusk::ext
