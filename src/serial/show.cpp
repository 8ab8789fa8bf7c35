#include <algorithm>
#include <set>

#include "serial/shape.h"
#include "serial/text.h"
#include "tusk/serial/names.h"
#include "tusk/serial/tools.h"

namespace tusk::serial {
namespace {

bool is_link(const Token& token) { return token.kind == TokenKind::SameObject || token.kind == TokenKind::Reference; }

/// Shows at most `limit` bytes of a string.
std::string value_label(const Token& token, size_t limit) {
    const auto excerpt = [limit](std::string_view text) {
        return quoted(text.substr(0, limit), '"') + (text.size() > limit ? "..." : "");
    };
    const std::string integer = std::to_string(token.integer);
    switch (token.kind) {
        case TokenKind::Null: break;
        case TokenKind::Bool: return token.integer != 0 ? "true" : "false";
        case TokenKind::Int: return "int " + integer;
        case TokenKind::Float: return "float " + std::string(token.text);
        case TokenKind::String:
        case TokenKind::EscapedString: return excerpt(token.string_value());
        case TokenKind::Array: return "array(" + integer + ")";
        case TokenKind::Object: return "object " + printable(token.text) + "(" + integer + ")";
        case TokenKind::Custom: return "custom " + printable(token.text) + " " + excerpt(token.payload);
        case TokenKind::Enum: return "enum " + printable(token.text);
        case TokenKind::SameObject: return "r:" + integer;
        case TokenKind::Reference: return "R:" + integer;
    }
    return "null";
}

std::string key_label(const Token& key, bool is_property) {
    const std::string text = key.is_string() ? key.string_value() : std::to_string(key.integer);
    if (!is_property) return "[" + (key.is_string() ? quoted(text, '\'') : text) + "]";
    const PropertyName property = unmangle(text);
    const std::string name = "->" + printable(property.name);
    if (property.visibility == Visibility::Private) return name + " (private " + printable(property.owner) + ")";
    return name + (property.visibility == Visibility::Protected ? " (protected)" : " (public)");
}

/// A value with what both views say about it.
struct Item {
    const Event& event;
    std::string key;     ///< Empty for the root.
    std::string number;  ///< Empty for an `R:`.
    uint64_t parent;     ///< 0 at the top.
    uint64_t target;     ///< The value that a link names, or 0 if that is unknown.
};

void for_each_item(std::string_view input, const Options& options, const std::function<void(const Item&)>& visit) {
    struct Parent {
        uint64_t number;
        bool is_object;
    };
    std::vector<Parent> parents = {{0, false}};
    Stream stream(input, options);
    for (Event event; stream.next(event);) {
        if (event.is_end) {
            parents.pop_back();
            continue;
        }
        Item item{event, {}, {}, parents.back().number, 0};
        if (event.key.kind != TokenKind::Null) item.key = key_label(event.key, parents.back().is_object);
        if (event.number != 0)
            item.number = "#" + std::to_string(event.number) + (stream.is_certain(event.number) ? " " : "? ");
        if (is_link(event.value) && options.check_references && stream.is_certain(event.value.integer))
            item.target = event.value.integer;
        visit(item);
        if (event.value.is_container()) parents.push_back({event.number, event.value.kind == TokenKind::Object});
    }
    stream.throw_if_failed();
}

constexpr size_t kShortExcerpt = 40;

/// Graphviz reads backslashes and HTML entities in labels.
std::string dot_label(std::string_view text) {
    std::string label = "label=\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') label += '\\';
        label += c;
        if (c == '&') label += "amp;";
    }
    return label += '"';
}

void add_class(const Token& token, std::set<std::string>& classes, size_t nesting);

/// A payload has a format of its own, so any token that is found in it counts.
void add_payload_classes(std::string_view payload, std::set<std::string>& classes, size_t nesting) {
    if (nesting > kMaxStringNesting)
        throw Error("payloads are nested more than " + std::to_string(kMaxStringNesting) + " deep");
    for (size_t at = 0; at < payload.size();) {
        Reader reader(payload, at);
        Token token;
        // Trying `S:` at every byte could take quadratic time, and PHP never writes it.
        const bool found = payload[at] != 'S' && reader.read(token);
        if (found) add_class(token, classes, nesting);
        at = found ? reader.offset() : at + 1;
    }
}

void add_class(const Token& token, std::set<std::string>& classes, size_t nesting) {
    if (token.kind != TokenKind::Object && token.kind != TokenKind::Custom && token.kind != TokenKind::Enum) return;
    const std::string_view name = token.text.substr(0, token.text.find(':'));
    if (is_class_name(name)) classes.emplace(name);
    if (token.kind == TokenKind::Custom) add_payload_classes(token.payload, classes, nesting + 1);
}

}  // namespace

std::string show_tree(std::string_view input, const Options& options) {
    std::string out;
    std::vector<size_t> offsets;
    for_each_item(input, options, [&](const Item& item) {
        const Event& event = item.event;
        if (event.number != 0) offsets.push_back(item.target != 0 ? offsets[item.target - 1] : event.offset);
        out.append(2 * event.depth, ' ').append(item.key).append(item.key.empty() ? "" : " = ");
        out.append(item.number).append(value_label(event.value, SIZE_MAX));
        if (Token target; item.target != 0 && Reader(input, offsets[item.target - 1]).read(target)) {
            out.append(" -> #")
                .append(std::to_string(item.target))
                .append(" ")
                .append(value_label(target, kShortExcerpt));
        } else if (is_link(event.value)) {
            out += " -> a value in or after a C: payload";
        }
        out += '\n';
    });
    return out;
}

std::string show_dot(std::string_view input, const Options& options) {
    std::string out = "digraph serialized {\n  rankdir=LR;\n  node [shape=box];\n";
    if (options.format == Format::Session) out += "  n0 [label=\"session\"];\n";
    std::vector<std::string> nodes = {"n0"};  // By number. An `r:` has the node of its object.
    for_each_item(input, options, [&](const Item& item) {
        const Event& event = item.event;
        const std::string node = item.target != 0 ? nodes[item.target] : "at" + std::to_string(event.offset);
        if (event.number != 0) nodes.push_back(node);
        const std::string label = value_label(event.value, kShortExcerpt);
        if (item.target == 0) out += "  " + node + " [" + dot_label(item.number + label) + "];\n";
        if (item.key.empty()) return;
        const std::string edge =
            item.target == 0 ? dot_label(item.key) : dot_label(item.key + " " + label) + ", style=dashed";
        out += "  " + nodes[item.parent] + " -> " + node + " [" + edge + "];\n";
    });
    return out + "}\n";
}

std::vector<std::string> list_classes(std::string_view input, const Options& options) {
    std::set<std::string> classes;
    Stream stream(input, options);
    for (Event event; stream.next(event);) {
        if (!event.is_end) add_class(event.value, classes, 0);
    }
    stream.throw_if_failed();
    return {classes.begin(), classes.end()};
}

}  // namespace tusk::serial
