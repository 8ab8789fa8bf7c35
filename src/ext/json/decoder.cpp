#include "ext/json/codec.h"
#include "ext/standard/utf8.h"
#include "runtime/errors.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

/// Parsing functions return false after an error. The NUL after the text ends every token.
class Decoder {
public:
    Decoder(const String& text, JsonOptions options, bool keeps_values)
        : text_(text), options_(options), keeps_values_(keeps_values) {}

    JsonResult run() {
        Value value;
        if (parse_value(value)) {
            skip_space();
            if (at_ == text_.size()) return {std::move(value), JsonError::None};
            fail_at_token();
        }
        return {nullptr, error_};
    }

private:
    char peek() const { return text_[at_]; }
    char skip_space() {
        while (peek() <= ' ' && (peek() == ' ' || peek() == '\n' || peek() == '\t' || peek() == '\r')) ++at_;
        return peek();
    }
    bool accept(char expected) {
        if (skip_space() != expected) return false;
        ++at_;
        return true;
    }

    bool fail(JsonError error) {
        error_ = error;
        return false;
    }
    /// A token that is malformed in itself is reported as that, and not as unexpected.
    bool fail_at_token() {
        std::string_view ignored;
        if (at_ == text_.size()) return fail(JsonError::Syntax);
        if (peek() == '"') return parse_string(ignored) && fail(JsonError::Syntax);
        const char32_t code = utf8::decode(text_, at_).code;
        return fail(code < ' ' ? JsonError::ControlCharacter
                               : (code == utf8::kInvalid ? JsonError::Utf8 : JsonError::Syntax));
    }

    bool parse_value(Value& result) {
        switch (skip_space()) {
            case '[': return enter() && parse_list(result) && leave(']');
            case '{': return enter() && parse_object(result) && leave('}');
            case '"': {
                std::string_view text;
                if (!parse_string(text)) return false;
                if (keeps_values_) result = Value::string(text);
                return true;
            }
            case 't': return parse_word("true", true, result);
            case 'f': return parse_word("false", false, result);
            case 'n': return parse_word("null", nullptr, result);
            default: return parse_number(result);
        }
    }

    bool enter() {
        ++at_;
        if (++depth_ >= options_.max_depth) return fail(JsonError::Depth);
        if (depth_ % 16 == 0) check_native_stack();
        return true;
    }
    bool leave(char closing) {
        --depth_;
        if (accept(closing)) return true;
        return at_closing() ? fail(JsonError::StateMismatch) : fail_at_token();
    }
    bool at_closing() { return skip_space() == ']' || peek() == '}'; }

    bool parse_word(std::string_view word, Value value, Value& result) {
        if (text_.view().substr(at_, word.size()) != word) return fail(JsonError::Syntax);
        at_ += word.size();
        result = std::move(value);
        return true;
    }

    bool parse_number(Value& result) {
        constexpr size_t kSafeDigits = 18;
        const size_t start = at_;
        const bool negative = peek() == '-';
        if (!ascii::is_digit(text_[at_ + negative])) return fail_at_token();
        at_ += negative;
        uint64_t number = text_[at_++] - '0';
        if (number != 0) {
            while (ascii::is_digit(peek())) number = number * 10 + (text_[at_++] - '0');
        }
        const size_t integer_end = at_;
        if (peek() == '.') skip_digits_from(at_ + 1);
        if (peek() == 'e' || peek() == 'E')
            skip_digits_from(at_ + 1 + (text_[at_ + 1] == '+' || text_[at_ + 1] == '-'));

        const std::string_view token(text_.data() + start, at_ - start);
        const size_t digits = token.size() - negative;
        const bool fits =
            digits <= kSafeDigits || (digits == kSafeDigits + 1 && number <= uint64_t{INT64_MAX} + negative);
        if (at_ == integer_end && fits) {
            result = negative ? 0 - number : number;
        } else if (at_ == integer_end && !fits && options_.has(JsonOption::BigIntAsString)) {
            result = Value::string(token);
        } else {
            result = parse_double_prefix(token);
        }
        return true;
    }

    /// Stays in place if there are none.
    void skip_digits_from(size_t position) {
        while (ascii::is_digit(text_[position])) at_ = ++position;
    }

    /// The result is valid until the next string is parsed.
    bool parse_string(std::string_view& result) {
        unescaped_.truncate(0);
        size_t start = ++at_;
        while (true) {
            at_ = scan_until(text_, at_, [](auto c) { return (c < ' ') | (c == '"') | (c == '\\'); });
            if (peek() == '"') break;
            const utf8::Character character = utf8::decode(text_, at_);
            if (character.code < ' ') return fail(JsonError::ControlCharacter);
            if (character.code != '\\' && character.code != utf8::kInvalid) {
                at_ += character.size;
                continue;
            }
            unescaped_.append({text_.data() + start, at_ - start});
            if (!(character.code == '\\' ? parse_escape() : skip_invalid_byte())) return false;
            start = at_;
        }
        result = {text_.data() + start, at_++ - start};
        if (unescaped_.size() == 0) return true;
        unescaped_.append(result);
        result = unescaped_.view();
        return true;
    }

    bool skip_invalid_byte() {
        ++at_;
        if (!options_.has(JsonOption::SubstituteInvalidUtf8))
            return options_.has(JsonOption::IgnoreInvalidUtf8) || fail(JsonError::Utf8);
        unescaped_.append(utf8::kReplacement);
        return true;
    }

    /// Reads "\uXXXX".
    std::optional<char32_t> parse_unit() {
        if (peek() != '\\' || text_[at_ + 1] != 'u') return {};
        const std::optional<uint8_t> high = hex_pair_at(text_, at_ + 2);
        const std::optional<uint8_t> low = hex_pair_at(text_, at_ + 4);
        if (!high || !low) return {};
        at_ += 6;
        return *high << 8 | *low;
    }

    bool parse_escape() {
        if (const size_t index = std::string_view("\"\\/bfnrt").find(text_[at_ + 1]); index != kNotFound) {
            unescaped_.append("\"\\/\b\f\n\r\t"[index]);
            at_ += 2;
            return true;
        }
        std::optional<char32_t> code = parse_unit();
        if (!code) return fail(JsonError::Syntax);
        if (utf8::is_surrogate(*code)) {
            const char32_t low = parse_unit().value_or(0);
            if (*code >= 0xdc00 || low < 0xdc00 || low > 0xdfff) return fail(JsonError::Utf16);
            code = 0x10000 + ((*code & 0x3ff) << 10 | (low & 0x3ff));
        }
        utf8::append(unescaped_, *code);
        return true;
    }

    bool parse_list(Value& result) {
        if (at_closing()) {
            result = Value::literal(Array::empty());
            return true;
        }
        Arr list = Array::make();
        do {
            Value element;
            if (!parse_value(element)) return false;
            if (keeps_values_) list->append(std::move(element));
        } while (accept(','));
        result = std::move(list);
        return true;
    }

    /// Collects the members of one object. While their names are those of `model`, an earlier object, they share its
    /// keys, and no name is copied or hashed.
    class Members {
    public:
        Members(Arr model, bool as_array)
            : model_(std::move(model)),
              as_array_(as_array),
              members_(model_ ? Array::make_like(*model_) : Array::make()) {}

        /// Null for the name that the model has next.
        Str name_for(std::string_view text) const {
            if (model_ && members_->size() < model_->size()) {
                const Key expected = model_->key_at(members_->size());
                if (expected.is_string() && expected.as_string() == text) return nullptr;
            }
            if (const String* expected = model_ ? nullptr : members_->expected_name(); expected && *expected == text)
                return *expected;
            // The program will look for the names that it knows, and finds its own string soonest.
            String* known = members_->size() < KeyTable::most_shared_keys() ? find_interned(text) : nullptr;
            return known ? Str(known) : String::make(text);
        }
        void add(const Str& name, Value value) {
            if (!name) return void(members_->fill(std::move(value)));
            leave_model();
            members_->set(as_array_ ? Key::of(*name) : Key::name(*name), std::move(value));
        }
        Arr finish() {
            if (model_ && members_->size() < model_->size()) leave_model();
            return std::move(members_);
        }
        bool matches_model() const { return static_cast<bool>(model_); }

    private:
        void leave_model() {
            if (!model_) return;
            Arr own = Array::make(model_->size());
            for (uint32_t i = 0; i < members_->size(); ++i) own->add(model_->key_at(i), members_->value_at(i));
            members_ = std::move(own);
            model_ = nullptr;
        }

        Arr model_;
        bool as_array_;
        Arr members_;
    };

    /// The place for the last object of this depth whose first name looks like this one.
    Arr& model_for(std::string_view first_name) {
        const size_t first_byte = first_name.empty() ? 0 : static_cast<uint8_t>(first_name[0]);
        return models_[(depth_ * 7 + first_name.size() * 3 + first_byte) % models_.size()];
    }

    bool parse_name(std::string_view& name) { return skip_space() == '"' ? parse_string(name) : fail_at_token(); }

    bool parse_object(Value& result) {
        const bool as_array = options_.has(JsonOption::ObjectAsArray) || !keeps_values_;
        // PHP makes the object once it has read the first member, which decides its id.
        Ref<Object> object;
        if (at_closing()) {
            result = as_array ? Value::literal(Array::empty()) : Value(make_std_class());
            return true;
        }
        std::string_view text;
        if (!parse_name(text)) return false;
        Arr& model = model_for(text);
        constexpr uint32_t kLargestModel = 128;
        Members members(model && model->key_at(0).is_string() && model->key_at(0).as_string() == text ? model : nullptr,
                        as_array);
        while (true) {
            const Str name = members.name_for(text);
            Value value;
            if (!(accept(':') || fail_at_token()) || !parse_value(value)) return false;
            if (!as_array && name && name->view().starts_with('\0')) return fail(JsonError::InvalidPropertyName);
            if (!as_array && !object) object = make_std_class();
            if (keeps_values_) members.add(name, std::move(value));
            if (!accept(',')) break;
            if (!parse_name(text)) return false;
        }
        Arr finished = members.finish();
        if (!members.matches_model() && finished->keys() && finished->size() <= kLargestModel) model = finished;
        if (object) {
            object->set_dynamic_properties(std::move(finished));
            result = std::move(object);
        } else {
            result = std::move(finished);
        }
        return true;
    }

    const String& text_;
    JsonOptions options_;
    bool keeps_values_;
    size_t at_ = 0;
    int64_t depth_ = 0;
    JsonError error_ = JsonError::None;
    std::array<Arr, 32> models_;
    StringBuilder unescaped_;
};

}  // namespace

JsonResult decode_json(const String& text, JsonOptions options) { return Decoder(text, options, true).run(); }
JsonError validate_json(const String& text, JsonOptions options) { return Decoder(text, options, false).run().error; }

}  // namespace tusk::ext
