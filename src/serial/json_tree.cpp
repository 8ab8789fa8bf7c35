#include "serial/json_tree.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "serial/text.h"
#include "tusk/serial/error.h"

namespace tusk::serial {
namespace {

using Type = JsonNode::Type;

/// Receives the events of nlohmann's parser, which chooses these names.
class TreeBuilder {
public:
    TreeBuilder(std::deque<JsonNode>& nodes, size_t max_depth) : nodes_(nodes), max_depth_(max_depth) {}

    bool null() { return add({}); }
    bool boolean(bool value) { return add({.type = Type::Bool, .integer = value}); }
    bool number_integer(int64_t value) { return add({.type = Type::Int, .integer = value}); }
    bool string(std::string& text) { return add({.type = Type::String, .text = std::move(text)}); }
    bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_array(size_t /*size*/) { return open(Type::Array); }
    bool start_object(size_t /*size*/) { return open(Type::Object); }

    bool number_unsigned(uint64_t value) {
        if (value > INT64_MAX) refuse_integer(std::to_string(value));
        return number_integer(static_cast<int64_t>(value));
    }

    bool number_float(double /*value*/, std::string text) {
        if (text.find_first_not_of("-0123456789") == std::string::npos) refuse_integer(text);
        // The parser puts the locale's decimal point in the text.
        std::replace(text.begin(), text.end(), ',', '.');
        return add({.type = Type::Float, .text = std::move(text)});
    }

    bool key(std::string& name) {
        name_ = std::move(name);
        return true;
    }

    bool end_array() {
        open_.pop_back();
        return true;
    }

    bool end_object() {
        std::vector<std::string_view> names;
        for (const JsonNode* child : open_.back()->children) names.push_back(child->name);
        std::sort(names.begin(), names.end());
        const auto repeated = std::adjacent_find(names.begin(), names.end());
        if (repeated != names.end())
            throw Error("a JSON object has the duplicate name " + serial::quoted(*repeated, '"'));
        return end_array();
    }

    bool parse_error(size_t position, const std::string& /*token*/, const nlohmann::json::exception& error) {
        constexpr size_t kLongestMessage = 300;
        const std::string_view message = error.what();
        throw Error("bad JSON: " + printable(message.substr(message.find("] ") + 2, kLongestMessage)), position - 1);
    }

private:
    [[noreturn]] static void refuse_integer(const std::string& text) {
        throw Error("the integer " + text +
                    " is too large for PHP's 64 bits: write it as a string, or add .0 for a float");
    }

    bool add(JsonNode node) {
        node.name = std::exchange(name_, {});
        nodes_.push_back(std::move(node));
        if (!open_.empty()) open_.back()->children.push_back(&nodes_.back());
        return true;
    }

    bool open(Type type) {
        // A tagged value takes up to three levels of JSON for one of its own.
        if (open_.size() / 3 > max_depth_ && open_.size() / 3 - max_depth_ > 1)
            throw Error(std::string(describe(Fault::TooDeep)));
        add({.type = type});
        open_.push_back(&nodes_.back());
        return true;
    }

    std::deque<JsonNode>& nodes_;
    size_t max_depth_;
    std::vector<JsonNode*> open_;
    std::string name_;
};

}  // namespace

std::deque<JsonNode> parse_json(std::string_view json, size_t max_depth) {
    // The parser would take a NUL for the end of the text.
    if (const size_t nul = json.find('\0'); nul != std::string_view::npos) {
        throw Error("bad JSON: it holds a NUL byte; if it was saved as UTF-16, save it as UTF-8", nul);
    }
    std::deque<JsonNode> nodes;
    TreeBuilder builder(nodes, max_depth);
    nlohmann::json::sax_parse(json.begin(), json.end(), &builder);
    return nodes;
}

}  // namespace tusk::serial
