// The state of mysqli's classes, and how they report errors.
#pragma once

#include "ext/mysqli/client/statement.h"
#include "runtime/computed_properties.h"
#include "runtime/extension_state.h"

namespace tusk::ext {
namespace mysqli {

/// The bits of MYSQLI_REPORT_*.
enum Report : uint8_t { kReportErrors = 1, kReportByException = 2, kReportIndexes = 4 };

struct Reporting : ExtensionState {
    int64_t mode = kReportErrors | kReportByException;
    mysql::Error connect_error;
};

/// Warns or throws, as the mode says, even if it lacks kReportErrors.
void announce(const mysql::Error& error);
void report(const mysql::Error& error);
/// Reports that the link's last query used no good index, if the mode asks for it.
void report_index(const mysql::Link& link, const String& sql);

/// The result of `operation`, or false after an Error has been recorded and reported.
template <class Operation>
auto attempt(mysql::Error& record, Operation operation) -> decltype(operation()) {
    if (record.code) record = {};
    try {
        return operation();
    } catch (mysql::Error& error) {
        record = std::move(error);
    }
    report(record);
    return false;
}

Str sqlstate_of(const mysql::Error& error);
Arr error_list_of(const mysql::Error& error);
/// -1 stands for an error.
Value affected_rows_value(uint64_t count);
/// The position of a method's argument in the running builtin, which may be its procedural form.
uint32_t argument(uint32_t position);
void require_not_negative(int64_t number, uint32_t position);

enum class Stage : uint8_t { Closed, Initialized, Ready };

/// The base of the classes whose properties are read-only views of their state.
class Handle : public ComputedProperties {
public:
    struct Getter {
        std::string_view name;
        Stage needs;
        Value (*read)(Object&);
    };

    /// Throws PHP's Error unless it has come so far.
    void require(Stage needed) const;
    Value read_computed(const Property& property) override;
    bool is_readable(const Property& property) override;
    bool is_writable(const Property& property) override;
    Arr properties_for(PropertyPurpose purpose) override;

    virtual Stage stage() const = 0;

protected:
    virtual std::span<const Getter> getters() const = 0;

private:
    const Getter& getter_of(const Property& property) const;
};

template <auto function>
Value getter(Object& self) {
    return function(self);
}

class Links;

}  // namespace mysqli

class MysqliObject final : public mysqli::Handle {
public:
    ~MysqliObject() override { disconnect(); }

    mysqli::Stage stage() const override { return link_ ? mysqli::Stage::Ready : unconnected_stage; }
    const std::shared_ptr<mysql::Link>& link() const {
        require(mysqli::Stage::Ready);
        return link_;
    }
    /// Gives `operation` the link.
    template <class Operation>
    auto attempt(Operation operation) {
        const std::shared_ptr<mysql::Link> held = link();
        return mysqli::attempt(*error, [&] { return operation(*held); });
    }

    /// With `settings` completed by the caller. Throws Error.
    void connect(const mysql::Settings& wanted, bool is_persistent);
    void disconnect();
    /// Throws PHP's Error from within a stream wrapper that the link is reading.
    void require_closable() const;

    mysqli::Stage unconnected_stage = mysqli::Stage::Closed;
    mysql::Settings settings;
    /// Nothing until an option overrides the ini settings.
    std::optional<bool> allows_local_files;
    std::optional<std::string> local_directory;
    mysql::Numbers numbers = mysql::Numbers::Strings;
    /// Its statements and results record their errors here too.
    std::shared_ptr<mysql::Error> error = std::make_shared<mysql::Error>();

private:
    std::span<const Getter> getters() const override;

    std::shared_ptr<mysql::Link> link_;
    std::shared_ptr<mysqli::Links> links_;
    /// Null for a persistent link.
    Ref<Resource> farewell_;
};

/// A mysqli_result.
Value make_mysqli_result(std::unique_ptr<mysql::Result> rows, std::shared_ptr<mysql::Error> error);
/// The link's unclaimed rows. Throws Error.
std::unique_ptr<mysql::Result> claim_rows(const MysqliObject& owner, bool buffers);
/// A mysqli_stmt, prepared if `sql` is given; false on failure.
Value make_mysqli_statement(MysqliObject& owner, String* sql);
/// The parameters that are given to `execute` as argument `position`.
std::vector<mysql::Statement::Parameter> read_parameter_list(const Array* values, size_t count, uint32_t position);
/// A mysqli_warning, or false if there are none. Throws Error.
Value fetch_mysqli_warnings(const std::shared_ptr<mysql::Link>& link);

}  // namespace tusk::ext
