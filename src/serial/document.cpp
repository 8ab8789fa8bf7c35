#include "tusk/serial/document.h"

#include "tusk/serial/names.h"
#include "tusk/serial/tools.h"

namespace tusk::serial {
namespace {

Node make_node(const Token& token, std::string_view spelling) {
    Node node{.spelling = spelling};
    switch (token.kind) {
        case TokenKind::Null: break;
        case TokenKind::Bool: node.kind = Kind::Bool; break;
        case TokenKind::Int: node.kind = Kind::Int; break;
        case TokenKind::Float: node.kind = Kind::Float; break;
        case TokenKind::String:
        case TokenKind::EscapedString: node.kind = Kind::String; break;
        case TokenKind::Array: node.kind = Kind::Array; break;
        case TokenKind::Object: node.kind = Kind::Object; break;
        case TokenKind::Custom: node.kind = Kind::Custom; break;
        case TokenKind::Enum: node.kind = Kind::Enum; break;
        case TokenKind::SameObject:
        case TokenKind::Reference: node.kind = Kind::OpaqueLink; break;
    }
    if (node.kind == Kind::Bool || node.kind == Kind::Int || node.kind == Kind::OpaqueLink)
        node.integer = token.integer;
    if (node.kind == Kind::Float) node.real = token.float_value();
    if (node.kind == Kind::String || node.is_object()) node.text = token.string_value();
    if (node.kind == Kind::Custom) node.payload = token.payload;
    return node;
}

class GraphBuilder {
public:
    GraphBuilder(Document& document, std::string_view source, const Options& options)
        : document_(document), source_(source), stream_(source, options), resolves_links_(options.check_references) {
        if (options.format == Format::Session) open_.push_back(&document.root());
    }

    void build() {
        for (Event event; stream_.next(event);) {
            if (event.is_end) {
                open_.pop_back();
            } else {
                add(event);
            }
        }
    }

private:
    /// A numbered value, and the entry that first held it.
    struct Numbered {
        Node* node;
        Node* parent;
        size_t index;
    };

    void add(const Event& event) {
        const Token& token = event.value;
        const std::string_view spelling = source_.substr(event.offset, stream_.offset() - event.offset);
        Node* const parent = open_.empty() ? nullptr : open_.back();
        Entry entry{.key = event.key.is_string() ? Key(event.key.string_value()) : Key(event.key.integer),
                    .by_reference = token.kind == TokenKind::Reference,
                    .key_spelling = source_.substr(event.key_offset, event.offset - event.key_offset)};

        const bool is_link = entry.by_reference || token.kind == TokenKind::SameObject;
        Numbered place{};
        if (is_link && resolves_links_ && stream_.is_certain(token.integer)) {
            place = numbered_[token.integer - 1];
            entry.link_spelling = spelling;
            if (entry.by_reference && place.parent != nullptr) place.parent->entries[place.index].by_reference = true;
        } else {
            place = {document_.add(make_node(token, spelling)), parent, parent != nullptr ? parent->entries.size() : 0};
        }
        entry.value = place.node;
        if (event.number != 0) numbered_.push_back(place);
        if (token.is_container()) open_.push_back(place.node);
        if (parent != nullptr) {
            parent->entries.push_back(std::move(entry));
        } else {
            document_.set_root(place.node);
        }
    }

    Document& document_;
    std::string_view source_;
    Stream stream_;
    bool resolves_links_;
    std::vector<Node*> open_;
    std::vector<Numbered> numbered_;
};

}  // namespace

Node* Node::find(const Key& key) const {
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
        if (entry->key == key) return entry->value;
    }
    return nullptr;
}

Node* Node::find_property(std::string_view name) const {
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
        const auto* key = std::get_if<std::string>(&entry->key);
        if (key != nullptr && unmangle(*key).name == name) return entry->value;
    }
    return nullptr;
}

Document::Document(Format format)
    : options_{.format = format}, root_(add({.kind = format == Format::Session ? Kind::Array : Kind::Null})) {}

Document Document::read(std::string_view input, const Options& options) {
    Document document(options.format);
    document.options_ = options;
    // Checking first means that nothing is built for bad data, and that only the value's own bytes are copied.
    document.source_ = std::make_unique<const std::string>(input.substr(0, check(input, options)));
    GraphBuilder(document, *document.source_, options).build();
    return document;
}

}  // namespace tusk::serial
