// mysqli_driver, mysqli_warning and mysqli_sql_exception.
#include "ext/mysqli/objects.h"
#include "runtime/convert.h"
#include "runtime/properties.h"
#include "runtime/symbols.h"

namespace tusk::ext {

using namespace mysqli;

class MysqliDriver final : public Handle {
public:
    Stage stage() const override { return Stage::Ready; }
    bool is_readable(const Property&) override { return true; }
    bool is_writable(const Property& property) override {
        return *property.name == "report_mode" || Handle::is_writable(property);
    }
    void write_computed(const Property&, const Value& value) override { state<Reporting>().mode = value.as_int(); }
    Value read_computed(const Property& property) override {
        if (*property.name != "driver_version") return Handle::read_computed(property);
        deprecated("The driver_version property is deprecated");
        return kDriverVersion;
    }

private:
    static constexpr int kDriverVersion = 101009;

    std::span<const Getter> getters() const override {
        static constexpr Getter kGetters[] = {
            {"client_info", Stage::Ready, [](Object&) { return Value(mysql::client_info()); }},
            {"client_version", Stage::Ready, [](Object&) { return find_constant("PHP_VERSION_ID")->value; }},
            {"report_mode", Stage::Ready, [](Object&) { return Value(state<Reporting>().mode); }},
        };
        return kGetters;
    }
};

class MysqliWarning final : public Handle {
public:
    Stage stage() const override { return warnings.empty() ? Stage::Closed : Stage::Ready; }

    std::vector<mysql::Error> warnings;
    size_t index = 0;

private:
    static const mysql::Error& current(Object& self) {
        return self.as<MysqliWarning>().warnings[self.as<MysqliWarning>().index];
    }

    std::span<const Getter> getters() const override {
        static constexpr Getter kGetters[] = {
            {"message", Stage::Ready, [](Object& self) { return Value::string(current(self).message); }},
            {"sqlstate", Stage::Ready, [](Object& self) { return Value::string(current(self).sqlstate); }},
            {"errno", Stage::Ready, [](Object& self) { return Value(current(self).code); }},
        };
        return kGetters;
    }
};

}  // namespace tusk::ext

#include "ext/mysqli/reporting.stub.h"

namespace tusk::ext {

Value fetch_mysqli_warnings(const std::shared_ptr<mysql::Link>& link) {
    link->query("SHOW WARNINGS");
    mysql::Result rows(link, mysql::Numbers::Native);
    auto list = make_native<MysqliWarning>(builtin_class("mysqli_warning"));
    while (rows.fetch() && rows.row().size() == 3) {
        list->warnings.push_back(
            {static_cast<unsigned>(to_int(rows.row()[1])), std::string(to_string(rows.row()[2])->view())});
    }
    return list->warnings.empty() ? Value(false) : Value(list);
}

static void mysqli_warning___construct(MysqliWarning&) {}

static bool mysqli_warning_next(MysqliWarning& self) {
    if (self.index + 1 >= self.warnings.size()) return false;
    ++self.index;
    return true;
}

static Str mysqli_sql_exception_getSqlState(Object& self) {
    return to_string(read_property(self, intern("sqlstate"), &self.cls()));
}

static Value php_mysqli_report(int64_t flags) {
    state<Reporting>().mode = flags;
    return true;
}

}  // namespace tusk::ext
