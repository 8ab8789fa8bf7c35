#include <algorithm>
#include <cmath>
#include <vector>

#include "ext/json/codec.h"
#include "ext/standard/utf8.h"
#include "runtime/call.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"
#include "runtime/members.h"
#include "runtime/properties.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

/// Notes that an object's `jsonSerialize` is being encoded. That method may dump the object, so this cannot be the mark
/// of a RecursionGuard.
class SerializingScope {
public:
    explicit SerializingScope(const Object& object)
        : objects_(state<Serializing>().objects),
          object_(&object),
          recursed_(std::find(objects_.begin(), objects_.end(), object_) != objects_.end()) {
        if (!recursed_) objects_.push_back(object_);
    }
    SerializingScope(const SerializingScope&) = delete;
    SerializingScope& operator=(const SerializingScope&) = delete;
    ~SerializingScope() {
        if (!recursed_) std::erase(objects_, object_);
    }

    bool recursed() const { return recursed_; }

private:
    struct Serializing : ExtensionState {
        std::vector<const Object*> objects;
    };

    std::vector<const Object*>& objects_;
    const Object* object_;
    bool recursed_;
};

constexpr auto is_special = [](auto c) { return (c < ' ') | (c == '"') | (c == '\\') | (c == '/'); };
constexpr auto is_markup = [](auto c) { return is_special(c) | ((c | 1) == '\'') | ((c | 2) == '>'); };

class Encoder {
public:
    explicit Encoder(JsonOptions options) : options_(options), is_pretty_(options.has(JsonOption::PrettyPrint)) {}

    JsonResult run(const Value& value) {
        encode(value);
        return {out_.finish(), error_};
    }

private:
    void fail(JsonError error, std::string_view stand_in) {
        error_ = error;
        stopped_ = !options_.has(JsonOption::PartialOutput);
        out_.append(stand_in);
    }

    [[gnu::always_inline]] void encode(const Value& value) {
        if (value.is_int()) return out_.append_int(value.as_int());
        if (!value.is_string() || options_.has(JsonOption::NumericCheck) || !try_short_string(value.as_string()))
            encode_any(value.deref());
    }

    void encode_any(const Value& value) {
        switch (value.type()) {
            case Type::False: return out_.append("false");
            case Type::True: return out_.append("true");
            case Type::Int: return out_.append_int(value.as_int());
            case Type::Float: return encode_float(value.as_float());
            case Type::String:
                if (options_.has(JsonOption::NumericCheck) && encode_numeric(value.as_string())) return;
                return encode_string(value.as_string(), "null");
            case Type::Array: return encode_array(*Arr(value.as_array()));
            case Type::Object: return encode_object(*Ref<Object>(value.as_object()));
            case Type::Resource: return fail(JsonError::UnsupportedType, "null");
            default: return out_.append("null");
        }
    }

    void encode_float(double number) {
        if (!std::isfinite(number)) return fail(JsonError::InfOrNan, "0");
        NumberText text =
            format_double(number, ini().serialize_precision, options_.has(JsonOption::PreserveZeroFraction));
        std::replace(text.bytes, text.bytes + text.size, 'E', 'e');
        out_.append(text.view());
    }

    bool encode_numeric(std::string_view text) {
        const ParsedNumber number = parse_number(text);
        if (number.kind == ParsedNumber::Kind::None || number.trailing_data || std::isinf(number.float_value))
            return false;
        number.kind == ParsedNumber::Kind::Int ? out_.append_int(number.int_value) : encode_float(number.float_value);
        return true;
    }

    /// Writes one that needs no escapes and fits in the granule that every string has.
    [[gnu::always_inline]] bool try_short_string(const String& text) {
        const size_t size = text.size();
        if (size >= sizeof(ByteBlock)) return false;
        const ByteBlock block = load_block(text.data());
        if (static_cast<size_t>(std::countr_zero(hits_in(is_markup(block)))) < size) return false;
        char* quoted = out_.reserve(sizeof block + 1);
        out_.commit(size + 2);
        quoted[0] = '"';
        std::memcpy(quoted + 1, &block, sizeof block);
        quoted[size + 1] = '"';
        return true;
    }

    void encode_string(std::string_view text, std::string_view stand_in) {
        const size_t start = out_.size();
        const bool escapes_markup = (options_.bits & 7) != 0;
        out_.append('"');
        for (size_t done = 0; done < text.size();) {
            const size_t hit = escapes_markup ? scan_until(text, done, is_markup) : scan_until(text, done, is_special);
            append_bytes(out_, {text.data() + done, hit - done});
            if (hit == text.size()) break;
            const utf8::Character character = utf8::decode_greedily(text, hit);
            done = hit + character.size;
            if (character.code != utf8::kInvalid) {
                escape(character.code);
            } else if (!options_.has(JsonOption::IgnoreInvalidUtf8)) {
                if (!options_.has(JsonOption::SubstituteInvalidUtf8)) {
                    out_.truncate(start);
                    return fail(JsonError::Utf8, stand_in);
                }
                escape(0xfffd);
            }
        }
        out_.append('"');
    }

    void escape(char32_t code) {
        using enum JsonOption;
        switch (code) {
            case '"': return out_.append(options_.has(HexQuote) ? "\\u0022" : "\\\"");
            case '\\': return out_.append("\\\\");
            case '/': return out_.append(options_.has(UnescapedSlashes) ? "/" : "\\/");
            case '\b': return out_.append("\\b");
            case '\f': return out_.append("\\f");
            case '\n': return out_.append("\\n");
            case '\r': return out_.append("\\r");
            case '\t': return out_.append("\\t");
            case '<': return out_.append(options_.has(HexTag) ? "\\u003C" : "<");
            case '>': return out_.append(options_.has(HexTag) ? "\\u003E" : ">");
            case '&': return out_.append(options_.has(HexAmpersand) ? "\\u0026" : "&");
            case '\'': return out_.append(options_.has(HexApostrophe) ? "\\u0027" : "'");
            default: break;
        }
        const bool ends_line = (code == 0x2028 || code == 0x2029) && !options_.has(UnescapedLineTerminators);
        if (code >= 0x80 && options_.has(UnescapedUnicode) && !ends_line) return utf8::append(out_, code);
        if (code < 0x10000) return escape_unit(code);
        escape_unit(0xd800 | (code - 0x10000) >> 10);
        escape_unit(0xdc00 | (code & 0x3ff));
    }

    void escape_unit(uint32_t unit) {
        const auto digit = [&](int shift) { return kLowerHexDigits[(unit >> shift) & 15]; };
        const char text[] = {'\\', 'u', digit(12), digit(8), digit(4), digit(0)};
        out_.append({text, sizeof(text)});
    }

    void encode_array(const Array& array) {
        const RecursionGuard guard(array);
        if (guard.recursed()) return fail(JsonError::Recursion, "null");
        encode_members(array, array.is_list() && !options_.has(JsonOption::ForceObject) ? Shape::List : Shape::Map);
    }

    void encode_object(Object& object) {
        if (!serializable_) serializable_ = &builtin_class("JsonSerializable");
        if (object.instance_of(*serializable_)) return encode_serializable(object);
        if (object.cls().kind == ClassKind::Enum) {
            if (object.cls().declaration->backing_type == Type::Undefined) return fail(JsonError::NonBackedEnum, "0");
            return encode(enum_case_value(object));
        }
        const RecursionGuard guard(object);
        if (guard.recursed()) return fail(JsonError::Recursion, "null");
        encode_members(*properties_for(object, PropertyPurpose::Json), Shape::Properties);
    }

    void encode_serializable(Object& object) {
        check_native_stack();
        const SerializingScope scope(object);
        if (scope.recursed()) return fail(JsonError::Recursion, "null");
        const Value result = call_method(object, "jsonserialize");
        if (!result.is_object() || &result.as_object() != &object) return encode(result);
        encode_members(*properties_for(object, PropertyPurpose::Json), Shape::Properties);
    }

    enum class Shape : uint8_t { List, Map, Properties };

    void encode_members(const Array& members, Shape shape) {
        if (members.is_empty() && shape == Shape::List) return out_.append("[]");
        check_native_stack();
        out_.append(shape == Shape::List ? '[' : '{');
        ++depth_;
        bool is_first = true;
        for (auto [key, value] : members) {
            if (shape == Shape::Properties && key.is_string() && key.as_string().view().starts_with('\0')) continue;
            if (!std::exchange(is_first, false)) out_.append(',');
            break_line();
            if (shape != Shape::List) encode_key(key);
            if (!stopped_) encode(value);
            if (stopped_) return;
        }
        if (depth_-- > options_.max_depth) fail(JsonError::Depth, "");
        if (!is_first) break_line();
        out_.append(shape == Shape::List ? ']' : '}');
    }

    void encode_key(Key key) {
        if (key.is_int() || !try_short_string(key.as_string()))
            encode_string(key.is_int() ? format_int(key.as_int()).view() : key.as_string().view(), "\"\"");
        out_.append(':');
        if (is_pretty_) out_.append(' ');
    }

    void break_line() {
        if (!is_pretty_) return;
        out_.append('\n');
        out_.append_repeated(' ', 4 * depth_);
    }

    JsonOptions options_;
    bool is_pretty_;
    bool stopped_ = false;
    JsonError error_ = JsonError::None;
    int64_t depth_ = 0;
    const Class* serializable_ = nullptr;
    StringBuilder out_;
};

}  // namespace

JsonResult encode_json(const Value& value, JsonOptions options) { return Encoder(options).run(value); }

}  // namespace tusk::ext
