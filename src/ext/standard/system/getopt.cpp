#include "ext/standard/system/getopt.stub.h"

#include <algorithm>

#include "base/ascii.h"
#include "runtime/convert.h"
#include "runtime/scope.h"

namespace tusk::ext {
namespace {

/// By the number of colons after the option's name.
enum class Argument : uint8_t { None, Required, Optional };

class OptionParser {
public:
    explicit OptionParser(const Array& words) {
        for (const Value& word : words.values()) words_.push_back(to_string(word));
    }

    void declare_short(std::string_view letters) {
        for (size_t end = 0; !letters.empty() && ascii::is_alnum(letters[0]); letters.remove_prefix(end)) {
            end = std::min({letters.find_first_not_of(':', 1), letters.size(), size_t{3}});
            declare(*short_options_, letters.substr(0, end));
        }
    }
    void declare_long(std::string_view name) { declare(*long_options_, name); }

    Arr parse() {
        while (next_ < words_.size()) {
            const std::string_view word = *words_[next_];
            if (word.size() < 2 || word[0] != '-') break;
            ++next_;
            if (word == "--") break;
            word[1] == '-' ? read_long(word.substr(2)) : read_short(word.substr(1));
        }
        return found_;
    }

    size_t rest_index() const { return next_; }

private:
    static void declare(Array& options, std::string_view name) {
        const size_t colons = name.ends_with("::") ? 2 : name.ends_with(':');
        options.set(Key::name(*String::make(name.substr(0, name.size() - colons))), colons);
    }

    static std::optional<Argument> find(const Array& options, std::string_view name) {
        const Value* kind = options.find_name(name);
        return kind ? std::optional(static_cast<Argument>(kind->as_int())) : std::nullopt;
    }

    void read_long(std::string_view word) {
        const std::string_view name = word.substr(0, word.find('='));
        if (const auto argument = find(*long_options_, name)) record(name, *argument, word.substr(name.size()));
    }

    void read_short(std::string_view letters) {
        for (; !letters.empty(); letters.remove_prefix(1)) {
            const auto argument = find(*short_options_, letters.substr(0, 1));
            if (argument) record(letters.substr(0, 1), *argument, letters.substr(1));
            if (argument > Argument::None) return;
        }
    }

    /// `attached` is the rest of the option's own word.
    void record(std::string_view name, Argument argument, std::string_view attached) {
        Value value = false;
        if (argument != Argument::None && !attached.empty()) {
            value = Value::string(attached.substr(attached[0] == '='));
        } else if (argument == Argument::Required) {
            if (next_ == words_.size()) return;
            value = words_[next_++];
        }
        Value& entry = found_->find_or_add(Key::of(*String::make(name)));
        if (entry.is_null()) {
            entry = std::move(value);
            return;
        }
        if (!entry.is_array()) entry = Array::list({entry});
        entry.mutable_array().append(std::move(value));
    }

    std::vector<Str> words_;
    size_t next_ = 1;
    Arr short_options_ = Array::make();
    Arr long_options_ = Array::make();
    Arr found_ = Array::make();
};

Value command_line() {
    const Value* server = Scope::global().find(intern("_SERVER"));
    const Value* words = server && server->deref().is_array() ? server->deref().as_array().find_name("argv") : nullptr;
    if (!words) words = Scope::global().find(intern("argv"));
    return words ? words->deref() : Value();
}

}  // namespace

Value php_getopt(String& short_options, const Array& long_options, Reference* rest_index) {
    if (rest_index) assign(*rest_index, 1);
    const Value words = command_line();
    if (!words.is_array()) return false;
    OptionParser parser(words.as_array());
    parser.declare_short(short_options);
    for (const Value& option : long_options.values()) parser.declare_long(*to_string(option));
    Arr found = parser.parse();
    if (rest_index) assign(*rest_index, parser.rest_index());
    return found;
}

}  // namespace tusk::ext
