#include <bit>
#include <unordered_map>

#include "serial/shape.h"
#include "serial/text.h"
#include "tusk/serial/document.h"
#include "tusk/serial/names.h"
#include "tusk/serial/writer.h"

namespace tusk::serial {
namespace {

/// Reads a spelling again. The header of an array or object stands alone, so its count has to be taken on trust.
bool read_spelling(std::string_view spelling, Token& token) {
    Reader reader(spelling);
    return !spelling.empty() && (reader.read(token) || reader.fault() == Fault::BadCount);
}

bool is_spelled(const Key& key, std::string_view spelling) {
    Token token;
    if (!read_spelling(spelling, token)) return false;
    return token.is_string() ? key == Key(token.string_value())
                             : token.kind == TokenKind::Int && key == Key(token.integer);
}

bool is_spelled(const Node& node) {
    Token token;
    if (!read_spelling(node.spelling, token)) return false;
    const bool same_count = static_cast<size_t>(token.integer) == node.entries.size();
    switch (token.kind) {
        case TokenKind::Null: return node.kind == Kind::Null;
        case TokenKind::Bool: return node.kind == Kind::Bool && node.integer == token.integer;
        case TokenKind::Int: return node.kind == Kind::Int && node.integer == token.integer;
        case TokenKind::Float:
            return node.kind == Kind::Float &&
                   std::bit_cast<uint64_t>(node.real) == std::bit_cast<uint64_t>(token.float_value());
        case TokenKind::String: return node.kind == Kind::String && node.text == token.text;
        case TokenKind::EscapedString: return node.kind == Kind::String && node.text == token.string_value();
        case TokenKind::Array: return node.kind == Kind::Array && same_count;
        case TokenKind::Object: return node.kind == Kind::Object && node.text == token.text && same_count;
        case TokenKind::Custom:
            return node.kind == Kind::Custom && node.text == token.text && node.payload == token.payload;
        case TokenKind::Enum: return node.kind == Kind::Enum && node.text == token.text;
        case TokenKind::SameObject:
        case TokenKind::Reference: return node.kind == Kind::OpaqueLink && node.integer == token.integer;
    }
    return false;
}

class GraphWriter {
public:
    explicit GraphWriter(size_t max_depth) : max_depth_(max_depth) {}

    void write_session_name(const Key& key) {
        const auto* text = std::get_if<std::string>(&key);
        const std::string name = text != nullptr ? *text : std::to_string(std::get<int64_t>(key));
        if (name.find('|') != std::string::npos) throw Error("a session name cannot hold '|': " + quoted(name, '\''));
        buffer_.append(name);
        buffer_.append('|');
    }

    void write_graph(const Entry& root) {
        write_value(root);
        while (!open_.empty()) {
            Frame& frame = open_.back();
            if (frame.next == frame.node->entries.size()) {
                writer_.end();
                open_.pop_back();
                continue;
            }
            const Entry& entry = frame.node->entries[frame.next++];
            write_key(entry);
            write_value(entry);
        }
    }

    std::string take() { return std::move(buffer_).take(); }

private:
    struct Frame {
        const Node* node;
        size_t next;
    };

    void write_key(const Entry& entry) {
        if (is_spelled(entry.key, entry.key_spelling)) {
            writer_.write_encoded(entry.key_spelling);
        } else if (const auto* text = std::get_if<std::string>(&entry.key)) {
            writer_.write_string(*text);
        } else {
            writer_.write_int(std::get<int64_t>(entry.key));
        }
    }

    void write_value(const Entry& entry) {
        if (entry.value == nullptr) throw Error("an entry has no value");
        const Node& node = *entry.value;
        const auto [first, is_new] = first_number_.try_emplace(&node, numbered_.size() + 1);
        const bool is_opaque = node.kind == Kind::OpaqueLink;
        if (!is_new && !is_opaque && (entry.by_reference || node.is_object())) return write_link(entry, first->second);

        if (!is_opaque || !entry.by_reference) numbered_.push_back(&node);
        if (is_spelled(node)) {
            writer_.write_encoded(node.spelling);
        } else {
            write_token(node, entry.by_reference);
        }
        if (node.kind == Kind::Custom && last_certain_ == UINT64_MAX && may_hold_values(node.payload)) {
            last_certain_ = numbered_.size();
        }
        if (node.kind != Kind::Array && node.kind != Kind::Object) return;
        if (open_.size() >= max_depth_ && (node.kind == Kind::Object || !node.entries.empty())) {
            throw Error("the graph is nested past the depth limit, or an array holds itself without by_reference");
        }
        open_.push_back({&node, 0});
    }

    void write_link(const Entry& entry, uint64_t number) {
        if (number > last_certain_) throw Error("a shared value follows a C: payload, so its number is unknown");
        if (is_link_spelled(entry)) {
            writer_.write_encoded(entry.link_spelling);
        } else if (entry.by_reference) {
            writer_.write_reference(number);
        } else {
            writer_.write_same_object(number);
        }
        if (!entry.by_reference) numbered_.push_back(entry.value);
    }

    bool is_link_spelled(const Entry& entry) const {
        Token token;
        if (!read_spelling(entry.link_spelling, token)) return false;
        const auto number = static_cast<uint64_t>(token.integer);
        return token.kind == (entry.by_reference ? TokenKind::Reference : TokenKind::SameObject) &&
               number - 1 < std::min<uint64_t>(numbered_.size(), last_certain_) && numbered_[number - 1] == entry.value;
    }

    void write_token(const Node& node, bool by_reference) {
        if (node.is_object() && !(node.kind == Kind::Enum ? is_enum_name(node.text) : is_class_name(node.text))) {
            throw Error("not a valid class or enum name: " + quoted(node.text, '\''));
        }
        const std::string_view text = node.text;
        switch (node.kind) {
            case Kind::Null: return writer_.write_null();
            case Kind::Bool: return writer_.write_bool(node.integer != 0);
            case Kind::Int: return writer_.write_int(node.integer);
            case Kind::Float: return writer_.write_float(node.real);
            case Kind::String: return writer_.write_string(text);
            case Kind::Array: return writer_.begin_array(node.entries.size());
            case Kind::Object: return writer_.begin_object(text, node.entries.size());
            case Kind::Custom: return writer_.write_custom(text, node.payload);
            case Kind::Enum: return writer_.write_enum(text.substr(0, text.find(':')), text.substr(text.find(':') + 1));
            case Kind::OpaqueLink:
                return by_reference ? writer_.write_reference(node.integer) : writer_.write_same_object(node.integer);
        }
    }

    StringBuffer buffer_;
    Writer<StringBuffer> writer_{buffer_};
    size_t max_depth_;
    std::vector<Frame> open_;
    std::vector<const Node*> numbered_;
    std::unordered_map<const Node*, uint64_t> first_number_;
    uint64_t last_certain_ = UINT64_MAX;
};

}  // namespace

std::string Document::write() const {
    GraphWriter writer(options_.max_depth);
    if (format() == Format::Value) {
        writer.write_graph({.key = {}, .value = root_});
        return writer.take();
    }
    if (root_ == nullptr || root_->kind != Kind::Array) throw Error("the root of a session must be an array");
    for (const Entry& variable : root_->entries) {
        writer.write_session_name(variable.key);
        writer.write_graph(variable);
    }
    return writer.take();
}

}  // namespace tusk::serial
