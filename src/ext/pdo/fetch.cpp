// Turning a statement's rows into PHP values.
#include "ext/core/row_object.h"
#include "ext/pdo/objects.h"
#include "ext/standard/bytes.h"
#include "ext/standard/streams/memory_stream.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/properties.h"
#include "runtime/reference.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

using namespace pdo;

Value as_stream(const String& contents) {
    auto stream = make_resource<MemoryStream>("w+b");
    stream->write(contents);
    stream->seek(0);
    return stream;
}

Value converted(Value value, ParameterType type) {
    if (value.is_null() || type == ParameterType::Null) return {};
    if (type == ParameterType::Int) return to_int(value);
    if (type == ParameterType::Bool) return to_bool(value);
    if (type == ParameterType::String) return to_string(value);
    return type == ParameterType::Lob && value.is_string() ? as_stream(value.as_string()) : value;
}

class RowIteration final : public Iteration {
public:
    explicit RowIteration(PdoStatement& statement) : statement_(statement) {}

    void trace(Tracer& tracer) const override {
        tracer(statement_);
        tracer(row_);
    }
    /// Rows cannot be read again.
    void rewind() override {}
    bool valid() override { return !row_.is_undefined(); }
    Value current() override { return valid() ? row_ : Value(); }
    Value key() override { return valid() ? Value(index_) : Value(); }
    void next() override {
        row_.clear();
        ++index_;
        statement_->attempt([&] {
            row_ = statement_->fetch(FetchMode(statement_->mode)).value_or(Value::undefined());
            return true;
        });
    }

private:
    Ref<PdoStatement> statement_;
    Value row_;
    int64_t index_ = -1;
};

}  // namespace

Ref<Iteration> PdoStatement::iterate(bool by_reference) {
    if (!cls().magic.get_iterator->is(FunctionFlag::Builtin)) return nullptr;
    if (by_reference) throw_error("An iterator cannot be used with foreach by reference");
    return iterate_rows();
}

Ref<Iteration> PdoStatement::iterate_rows() {
    auto iteration = make_internal<RowIteration>(true, *this);
    iteration->next();
    return iteration;
}

void PdoStatement::describe() {
    const Query& result = query();
    const size_t count = result.column_count();
    bool is_same = names.size() == count && owner->name_case == NameCase::Natural;
    for (size_t i = 0; is_same && i < count; ++i) is_same = *names[i] == result.column_name(i);
    if (is_same) return;
    names.resize(count);
    for (size_t i = 0; i < count; ++i) {
        names[i] = RowShape::column_name(result.column_name(i));
        if (owner->name_case == NameCase::Natural) continue;
        names[i] = owner->name_case == NameCase::Upper ? ascii_uppercase(*names[i]) : ascii_lowercase(*names[i]);
    }
    for (auto& shapes : shapes_) shapes[0] = shapes[1] = std::nullopt;
}

std::optional<size_t> PdoStatement::find_column(std::string_view name) const {
    for (size_t i = 0; i < names.size(); ++i) {
        if (*names[i] == name) return i;
    }
    return std::nullopt;
}

Value PdoStatement::column(int64_t index, std::optional<ParameterType> type) const {
    if (index < 0) throw_value_error("Column index must be greater than or equal to 0");
    if (static_cast<size_t>(index) >= names.size()) throw_value_error("Invalid column index");
    const auto place = static_cast<size_t>(index);
    Value value = type == ParameterType::Lob ? prepared->large_column(place) : prepared->column(place);
    if (!type && !owner->stringifies && !owner->null_mode) return value;
    if (value.is_resource() && (owner->stringifies || type == ParameterType::String))
        value = Stream::from(value).read_all();
    if (owner->null_mode == kEmptyIsNull && value.is_string() && value.as_string().is_empty()) return {};
    if (type && !(type == ParameterType::Lob && owner->stringifies)) value = converted(std::move(value), *type);
    if (owner->stringifies && value.is_scalar()) return value.is_false() ? String::make("0") : to_string(value);
    return owner->null_mode == kNullIsEmpty && value.is_null() ? Value(String::empty()) : value;
}

bool PdoStatement::advance(int64_t orientation, int64_t offset) {
    if (!was_executed || !prepared->fetch(orientation, offset)) return false;
    for (size_t i = 0; i < bound_columns.list.size(); ++i) {
        const Binding binding = bound_columns.list[i];
        const std::optional<size_t> index = binding.name ? find_column(*binding.name) : binding.position;
        if (index) assign(binding.value.as_reference(), column(static_cast<int64_t>(*index), binding.plain_type()));
    }
    return true;
}

Arr PdoStatement::values_from(size_t first) const {
    Arr values = Array::make(names.size());
    for (size_t i = first; i < names.size(); ++i) values->fill(column(static_cast<int64_t>(i)));
    return values;
}

Arr PdoStatement::make_keyed(RowShape::Keys keys, size_t first) {
    std::optional<RowShape>& shape = shapes_[keys != RowShape::Keys::Names][first];
    if (!shape) shape.emplace(std::span(names).subspan(first), keys, first);
    if (keys != RowShape::Keys::Names) return shape->make_row(values_from(first)->slots());
    return shape->make_row([&](size_t index) { return column(static_cast<int64_t>(first + index)); });
}

Arr PdoStatement::make_named(size_t first) const {
    Arr row = Array::make();
    for (size_t i = first; i < names.size(); ++i) {
        const Key key = Key::of(*names[i]);
        Value value = column(static_cast<int64_t>(i));
        if (Value* earlier = row->find_mutable(key)) {
            if (!earlier->is_array()) *earlier = Array::list({*earlier});
            earlier->mutable_array().append(std::move(value));
        } else {
            row->add(key, std::move(value));
        }
    }
    return row;
}

void PdoStatement::fill(Object& object, size_t first) const {
    // A setter can run PHP code that changes the result.
    for (size_t i = first; i < names.size(); ++i) {
        const Str name = names[i];
        write_column(object, *name, column(static_cast<int64_t>(i)));
    }
}

Value PdoStatement::make_instance(const FetchMode& how, size_t first) {
    Class* cls = how.cls;
    if (how.flags & kClassType) {
        const Value name = column(static_cast<int64_t>(first++));
        cls = name.is_string() ? load_class(name.as_string()) : nullptr;
        if (!cls) cls = &builtin_class("stdClass");
    }
    if (!cls) throw Failure{"HY000", {}, "No fetch class specified"};
    Ref<Object> object = Object::make(*cls);
    if (how.flags & kSerialize) {
        if (!object->instance_of("Serializable")) throw Failure{"HY000", {}, "cannot unserialize class"};
        call_method(*object, "unserialize", {column(static_cast<int64_t>(first++), ParameterType::String)});
    }
    if (!(how.flags & kPropsLate)) fill(*object, first);
    if (cls->magic.constructor && !(how.flags & kSerialize))
        Callable::method(*object, *cls->magic.constructor)
            .call({}, how.detail.is_array() ? &how.detail.as_array() : nullptr);
    if (how.flags & kPropsLate) fill(*object, first);
    return object;
}

Value PdoStatement::make_row(const FetchMode& how, size_t first) {
    switch (how.style) {
        case Style::Assoc: return make_keyed(RowShape::Keys::Names, first);
        case Style::Default:
        case Style::Both: return make_keyed(RowShape::Keys::NameThenNumber, first);
        case Style::Num: return values_from(first);
        case Style::Named: return make_named(first);
        case Style::Object: return to_object(make_keyed(RowShape::Keys::Names, first));
        case Style::Lazy: return make_lazy_row(*this);
        case Style::Bound: return true;
        case Style::Column: return column(how.column.value_or(first));
        case Style::Class: return make_instance(how, first);
        case Style::Function: return how.function.call(values_from(first)->slots());
        case Style::Into:
            if (!how.detail.is_object()) throw Failure{"HY000", {}, "No fetch-into object specified."};
            fill(how.detail.as_object(), first);
            return how.detail;
        case Style::KeyPair: break;
    }
    if (names.size() != 2)
        throw Failure{
            "HY000", {}, "PDO::FETCH_KEY_PAIR fetch mode requires the result set to contain exactly 2 columns."};
    Arr pair = Array::make(1);
    pair->set(Key::of(*to_string(column(0))), column(1));
    return pair;
}

std::optional<Value> PdoStatement::fetch(const FetchMode& how, int64_t orientation, int64_t offset) {
    if (!advance(orientation, offset)) return std::nullopt;
    return make_row(how, 0);
}

void PdoStatement::fetch_all(const FetchMode& how, Array& rows) {
    while (advance(0, 0)) {
        if (how.style == Style::KeyPair) {
            const Value pair = make_row(how, 0);
            rows.set(pair.as_array().key_at(0), pair.as_array().value_at(0));
        } else if (how.flags & (kGroup | kUnique)) {
            const Str key = to_string(column(0));
            Value row = make_row(how, 1);
            Value& group = rows.find_or_add(Key::of(*key));
            if (how.flags & kUnique) {
                group = std::move(row);
            } else {
                if (group.is_null()) group = Array::make();
                group.mutable_array().append(std::move(row));
            }
        } else {
            rows.append(make_row(how, 0));
        }
    }
}

}  // namespace tusk::ext
