#include "ext/pdo/objects.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/properties.h"
#include "runtime/symbols.h"

namespace tusk::ext {

class PdoRow final : public NativeObject {
public:
    void trace(Tracer& tracer) const override { tracer(statement); }
    std::string construction_error() const override {
        throw_exception("PDOException", "You may not create a PDORow manually");
    }
    std::optional<int> compare(const Value&) override { return 1; }

    Arr properties_for(PropertyPurpose purpose) override {
        if (purpose != PropertyPurpose::Debug || !statement) return Array::empty();
        Arr properties = stored_properties(*this);
        for (size_t i = 0; i < statement->names.size(); ++i)
            separate(properties).set(Key::name(*statement->names[i]), statement->column(static_cast<int64_t>(i)));
        return properties;
    }

    Value read_dimension(const Value* key, bool) override {
        if (!key) throw_error("Cannot append to PDORow offset");
        return read(*to_string(*key));
    }
    void write_dimension(const Value* key, const Value&) override {
        throw_error("Cannot {} PDORow offset", key ? "write to" : "append to");
    }
    bool has_dimension(const Value& key, Presence presence) override {
        return *has_undeclared(*to_string(key), presence);
    }
    void unset_dimension(const Value&) override { throw_error("Cannot delete PDORow offset"); }

    std::optional<Value> read_undeclared(String& name, bool) override { return read(name); }
    bool write_undeclared(String&, const Value&) override { throw_error("Cannot write to PDORow property"); }
    std::optional<bool> has_undeclared(String& name, Presence presence) override {
        const Value value = read(name);
        return presence == Presence::NotEmpty ? to_bool(value) : !value.is_null();
    }
    bool unset_undeclared(String&) override { throw_error("Cannot delete PDORow property"); }

    Ref<PdoStatement> statement;

private:
    /// By name or number; null if there is no such column.
    Value read(const String& name) const {
        if (!statement) return {};
        if (name == "queryString") return statement->sql;
        const Key key = Key::of(name);
        const std::optional<size_t> index = key.is_int() ? key.as_int() : statement->find_column(name);
        return index && *index < statement->names.size() ? statement->column(static_cast<int64_t>(*index)) : Value();
    }
};

Ref<Object> make_lazy_row(PdoStatement& statement) {
    auto row = make_native<PdoRow>(builtin_class("PDORow"));
    row->statement = statement;
    row->slot(0) = statement.sql;
    return row;
}

}  // namespace tusk::ext

#include "ext/pdo/row.stub.h"
