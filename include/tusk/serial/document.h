// Serialized data as a graph that needs no classes. Nodes are plain data: edit their fields, then write.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tusk/serial/stream.h"

namespace tusk::serial {

struct Node;

/// An array's key, a property's mangled name (see names.h) or a session's name.
using Key = std::variant<int64_t, std::string>;

/// A place that holds a node. One node may be in several places: the first is written in full, and a later one as
/// `R:` if it is `by_reference`, as `r:` if the node is an object, and otherwise as a copy.
struct Entry {
    Key key;
    Node* value = nullptr;
    bool by_reference = false;
    std::string_view key_spelling = {};   ///< See Node::spelling.
    std::string_view link_spelling = {};  ///< The `r:` or `R:` that was read here.
};

enum class Kind : uint8_t {
    Null,
    Bool,    ///< `integer` is 0 or 1
    Int,     ///< `integer`
    Float,   ///< `real`
    String,  ///< `text`
    Array,   ///< `entries`
    Object,  ///< the class in `text`, and `entries`
    Custom,  ///< the class in `text`, and `payload`
    Enum,    ///< `Class:Case` in `text`
    /// An `r:` or `R:` whose number, in `integer`, depends on a payload (see Stream::is_certain). It is written
    /// as it was read, so adding or removing values before it leaves it wrong.
    OpaqueLink,
};

struct Node {
    Kind kind = Kind::Null;
    int64_t integer = 0;
    double real = 0;
    std::string text = {};
    std::string payload = {};
    std::vector<Entry> entries = {};
    /// The token that was read. It is written again for as long as it still says what the fields say.
    std::string_view spelling = {};

    bool is_object() const { return kind == Kind::Object || kind == Kind::Custom || kind == Kind::Enum; }
    /// The value of the last entry with this key, as PHP would choose, or null.
    Node* find(const Key& key) const;
    /// The value of the property with this name, whatever its visibility, or null.
    Node* find_property(std::string_view name) const;
};

/// Owns its nodes, which keep their addresses when it is moved.
class Document {
public:
    /// The root starts as Null, or for a session as the Array of its variables.
    explicit Document(Format format = Format::Value);

    /// Throws Error for data that is not valid.
    static Document read(std::string_view input, const Options& options = {});

    /// Gives the bytes that were read if nothing was edited. Throws Error for a graph the format cannot express.
    std::string write() const;

    Node* add(Node node) { return &nodes_.emplace_back(std::move(node)); }
    Node& root() const { return *root_; }
    void set_root(Node* node) { root_ = node; }
    Format format() const { return options_.format; }
    /// Where the value ended in the input: of use with Options::allow_trailing_data.
    size_t end_offset() const { return source_ ? source_->size() : 0; }

private:
    Options options_;
    std::unique_ptr<const std::string> source_;
    std::deque<Node> nodes_;
    Node* root_;
};

}  // namespace tusk::serial
