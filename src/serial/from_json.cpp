#include <optional>

#include "serial/json_form.h"
#include "serial/json_tree.h"
#include "serial/text.h"
#include "tusk/serial/names.h"
#include "tusk/serial/tools.h"

namespace tusk::serial {
namespace {

using Type = JsonNode::Type;

/// The tag of a tagged value, or nothing.
std::string_view tag_of(const JsonNode& node) {
    const JsonNode* tag = node.member(kTagKey);
    if (tag == nullptr) return {};
    if (tag->type != Type::String || tag->text.empty())
        throw Error("the member \"$php\" is reserved for the name of a tag");
    return tag->text;
}

const JsonNode& field(const JsonNode& tagged, std::string_view name, std::optional<Type> type = {}) {
    const JsonNode* found = tagged.member(name);
    if (found != nullptr && type.value_or(found->type) == found->type) return *found;
    throw Error("the tag " + quoted(tag_of(tagged), '"') + " needs the member " + quoted(name, '"') +
                ", of the right type");
}

/// Refuses members that would be dropped.
void expect_fields(const JsonNode& tagged, size_t count) {
    if (tagged.children.size() > count + 1)
        throw Error("the tag " + quoted(tag_of(tagged), '"') + " has a member too many");
}

std::string bytes_of(const JsonNode& node) {
    if (node.type == Type::String) return node.text;
    if (tag_of(node) != "bytes") throw Error("expected a string, or the tag \"bytes\"");
    expect_fields(node, 1);
    std::string bytes;
    if (!from_hex(field(node, "hex", Type::String).text, bytes))
        throw Error("\"hex\" must be pairs of hexadecimal digits");
    return bytes;
}

class JsonConverter {
public:
    void write_graph(const JsonNode& root) {
        write_value(root);
        while (!frames_.empty()) {
            Frame& frame = frames_.back();
            if (frame.next == frame.entries->children.size()) {
                writer_.end();
                frames_.pop_back();
                continue;
            }
            const size_t index = frame.next++;
            write_value(write_key(frame.keys, *frame.entries->children[index], index));
        }
    }

    void write_session(const JsonNode& root) {
        const bool has_pairs = tag_of(root) == "array";
        if (!has_pairs && (root.type != Type::Object || !tag_of(root).empty()))
            throw Error("a session must be a JSON object");
        for (const JsonNode* entry : has_pairs ? field(root, "entries", Type::Array).children : root.children) {
            const std::string name = has_pairs ? bytes_of(pair_key(*entry)) : entry->name;
            if (name.find('|') != std::string::npos)
                throw Error("a session name cannot hold '|': " + quoted(name, '"'));
            buffer_.append(name);
            buffer_.append('|');
            write_graph(has_pairs ? *entry->children[1] : *entry);
        }
    }

    std::string take() { return std::move(buffer_).take(); }

private:
    /// Where the keys of a container's entries come from.
    enum class Keys : uint8_t { Positions, ArrayNames, PropertyNames, Pairs };

    struct Frame {
        const JsonNode* entries;
        Keys keys;
        size_t next = 0;
    };

    static const JsonNode& pair_key(const JsonNode& pair) {
        if (pair.type != Type::Array || pair.children.size() != 2)
            throw Error("each of \"entries\" must be [key, value]");
        return *pair.children[0];
    }

    /// Writes the key of an entry, and gives its value.
    const JsonNode& write_key(Keys keys, const JsonNode& entry, size_t index) {
        auto integer = static_cast<int64_t>(index);
        if (keys == Keys::Pairs) {
            const JsonNode& key = pair_key(entry);
            key.type == Type::Int ? writer_.write_int(key.integer) : writer_.write_string(bytes_of(key));
            return *entry.children[1];
        }
        if (keys == Keys::Positions || (keys == Keys::ArrayNames && parse_canonical_int(entry.name, integer))) {
            writer_.write_int(integer);
        } else {
            writer_.write_string(entry.name);
        }
        return entry;
    }

    void write_value(const JsonNode& node) {
        switch (node.type) {
            case Type::Null: return writer_.write_null();
            case Type::Bool: return writer_.write_bool(node.integer != 0);
            case Type::Int: return writer_.write_int(node.integer);
            case Type::Float:
                return writer_.write_float_text(serialized_float(parse_double_prefix(node.text), node.text));
            case Type::String: return writer_.write_string(node.text);
            case Type::Array: return open_array(node, Keys::Positions);
            case Type::Object: return tag_of(node).empty() ? open_array(node, Keys::ArrayNames) : write_tagged(node);
        }
    }

    void open_array(const JsonNode& entries, Keys keys) {
        writer_.begin_array(entries.children.size());
        frames_.push_back({&entries, keys});
    }

    void write_tagged(const JsonNode& node) {
        const std::string_view tag = tag_of(node);
        if (tag == "bytes") {
            writer_.write_string(bytes_of(node));
        } else if (tag == "array") {
            open_array(field(node, "entries", Type::Array), Keys::Pairs);
        } else if (tag == "object") {
            const bool has_pairs = node.member("entries") != nullptr;
            const JsonNode& entries =
                has_pairs ? field(node, "entries", Type::Array) : field(node, "properties", Type::Object);
            writer_.begin_object(bytes_of(field(node, "class")), entries.children.size());
            frames_.push_back({&entries, has_pairs ? Keys::Pairs : Keys::PropertyNames});
        } else if (tag == "custom") {
            writer_.write_custom(bytes_of(field(node, "class")), bytes_of(field(node, "payload")));
        } else if (tag == "enum") {
            write_enum(bytes_of(field(node, "name")));
        } else if (tag == "float") {
            write_float(field(node, "text", Type::String).text);
        } else if (tag == "reference" || tag == "same-object") {
            const int64_t number = field(node, "number", Type::Int).integer;
            if (number < 1) throw Error("values are numbered from 1");
            tag == "reference" ? writer_.write_reference(number) : writer_.write_same_object(number);
        } else {
            throw Error("unknown \"$php\" tag " + quoted(tag, '"'));
        }
        expect_fields(node, tag == "object" || tag == "custom" ? 2 : 1);
    }

    void write_enum(std::string_view name) {
        if (!is_enum_name(name)) throw Error(std::string(describe(Fault::BadEnumName)));
        writer_.write_enum(name.substr(0, name.find(':')), name.substr(name.find(':') + 1));
    }

    void write_float(const std::string& text) {
        const size_t start = buffer_.view().size();
        writer_.write_float_text(text);
        Reader reader(buffer_.view(), start);
        if (Token token; !reader.read(token) || reader.remaining() != 0)
            throw Error("not a float: " + quoted(text, '"'));
    }

    StringBuffer buffer_;
    Writer<StringBuffer> writer_{buffer_};
    std::vector<Frame> frames_;
};

}  // namespace

std::string from_json(std::string_view json, const Options& options) {
    const std::deque<JsonNode> nodes = parse_json(json, options.max_depth);
    JsonConverter converter;
    options.format == Format::Session ? converter.write_session(nodes.front()) : converter.write_graph(nodes.front());
    std::string data = converter.take();
    try {
        check(data, options);
    } catch (const Error& error) {
        throw Error(error.cause(), Error::kNoOffset, error.path());  // The offset is not one in the JSON.
    }
    return data;
}

}  // namespace tusk::serial
