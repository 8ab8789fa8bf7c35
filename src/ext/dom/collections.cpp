#include "ext/dom/collections.h"

#include "ext/core/internal_iterator.h"
#include "runtime/convert.h"
#include "runtime/symbols.h"

#include "ext/dom/collections.stub.h"

namespace tusk::ext {

using namespace dom;

namespace {

class CollectionIteration final : public Iteration {
public:
    explicit CollectionIteration(DomCollection& collection) : collection_(collection) {}

    void rewind() override {
        if (index_ > 0) throw_error("Iterator does not support rewinding");
        current_ = collection_->at(0);
    }
    bool valid() override { return current_.is_object(); }
    Value current() override { return current_; }
    Value key() override {
        if (!collection_->is_map()) return index_;
        const xmlNode* node = current_node();
        return node ? string_or_null(node->name) : Value();
    }
    void next() override {
        if (!valid()) return;
        ++index_;
        if (!collection_->follows_siblings()) {
            current_ = collection_->at(index_);
            return;
        }
        const xmlNode* node = current_node();
        current_ = wrap(node ? node->next : nullptr);
    }
    void trace(Tracer& tracer) const override {
        tracer(collection_);
        tracer(current_);
    }

private:
    const xmlNode* current_node() const { return current_.is_object() ? exported_node(current_.as_object()) : nullptr; }

    Ref<DomCollection> collection_;
    Value current_;
    int64_t index_ = 0;
};

/// Nothing for a string that is not a number.
std::optional<int64_t> index_of(const Value& key) {
    if (key.is_string() && parse_number(key.as_string()).kind == ParsedNumber::Kind::None) return std::nullopt;
    return to_int(key);
}

}  // namespace

Ref<DomCollection> DomCollection::make(Kind kind, xmlNode* base) {
    struct Classes : LastingState {
        Class& list = builtin_class("DOMNodeList");
        Class& map = builtin_class("DOMNamedNodeMap");
    };
    const Value owner = wrap(base);
    auto collection =
        make_native<DomCollection>(kind >= Kind::Attributes ? state<Classes>().map : state<Classes>().list);
    collection->kind_ = kind;
    if (base) collection->base_ = owner.as_object().as<DomNode>();
    return collection;
}

Value DomCollection::of_objects(Arr objects) {
    Ref<DomCollection> list = make(Kind::Fixed, nullptr);
    list->objects_ = std::move(objects);
    return list;
}

Value DomCollection::of_elements(xmlNode* root, const String& name, const String* uri) {
    Ref<DomCollection> list = make(Kind::Elements, root);
    if (name != "*") list->name_ = name;
    if (uri && *uri != "*") list->uri_ = *uri;
    return list;
}

bool DomCollection::matches(const xmlNode* node) const {
    return is_element(node) && (!name_ || std::strcmp(name_->c_str(), c_str(node->name)) == 0) &&
           (!uri_ || *uri_ == view(node->ns ? node->ns->href : nullptr));
}

xmlNode* DomCollection::first() const {
    if (kind_ == Kind::Elements) return after(base());
    if (kind_ == Kind::Attributes) return is_element(base()) ? as_node(base()->properties) : nullptr;
    return own_children(base());
}

xmlNode* DomCollection::after(const xmlNode* node) const {
    if (kind_ != Kind::Elements) return node->next;
    const xmlNode* root = base();
    xmlNode* next = next_in(root, node);
    while (next && !matches(next)) next = next_in(root, next);
    return next;
}

void DomCollection::refresh_cursor() {
    const Document* document = kind_ == Kind::Attributes ? nullptr : Document::of(base());
    // A script that constructs an object again gives it another node.
    const bool is_same = document && cursor_.base == base();
    const uint64_t version = !document ? 0 : kind_ == Kind::Elements ? document->elements_version : document->version;
    if (!is_same || version != cursor_.version) cursor_ = {.base = base(), .version = version};
}

std::vector<void*> DomCollection::declarations() const {
    const auto* dtd = reinterpret_cast<xmlDtd*>(base());
    std::vector<void*> found;
    const auto add = [](void* entry, void* list, const xmlChar*) {
        static_cast<std::vector<void*>*>(list)->push_back(entry);
    };
    xmlHashScan(static_cast<xmlHashTable*>(kind_ == Kind::Entities ? dtd->entities : dtd->notations), add, &found);
    return found;
}

Value DomCollection::wrap_declaration(void* declaration) const {
    if (kind_ == Kind::Entities || !declaration) return wrap(static_cast<xmlNode*>(declaration));
    const auto& notation = *static_cast<xmlNotation*>(declaration);
    return wrap(make_stand_in(XML_NOTATION_NODE, nullptr, notation.name, notation.PublicID, notation.SystemID));
}

int64_t DomCollection::size() {
    if (!base()) return objects_->size();
    if (kind_ >= Kind::Entities) return std::ssize(declarations());
    if (base()->type == XML_ENTITY_REF_NODE) return resolve_entity(base()) != nullptr;
    refresh_cursor();
    if (cursor_.size < 0) {
        cursor_.size = 0;
        for (const xmlNode* node = first(); node; node = after(node)) ++cursor_.size;
    }
    return cursor_.size;
}

Value DomCollection::at(int64_t index) {
    if (index < 0) return {};
    if (!base()) return index < objects_->size() ? objects_->value_at(static_cast<uint32_t>(index)) : Value();
    if (kind_ >= Kind::Entities) {
        const std::vector<void*> all = declarations();
        return index < std::ssize(all) ? wrap_declaration(all[static_cast<size_t>(index)]) : Value();
    }
    if (Handle stand_in; base()->type == XML_ENTITY_REF_NODE)
        return wrap(index ? nullptr : first_child(base(), stand_in));
    refresh_cursor();
    if (kind_ == Kind::Children && cursor_.node && index > cursor_.index / 2) {
        for (; cursor_.index > index; --cursor_.index) cursor_.node = cursor_.node->prev;
    }
    if (!cursor_.node || cursor_.index > index) {
        cursor_.node = first();
        cursor_.index = 0;
    }
    for (; cursor_.node && cursor_.index < index; ++cursor_.index) cursor_.node = after(cursor_.node);
    return wrap(cursor_.node);
}

Value DomCollection::named(const String& name, const xmlChar* uri, bool ignores_namespace) {
    if (!base()) return {};
    if (kind_ != Kind::Attributes) {
        const auto* dtd = reinterpret_cast<xmlDtd*>(base());
        void* table = kind_ == Kind::Entities ? dtd->entities : dtd->notations;
        return wrap_declaration(xmlHashLookup(static_cast<xmlHashTable*>(table), chars(name)));
    }
    if (!ignores_namespace) return wrap(find_attribute(base(), name, uri));
    xmlNode* attribute = first();
    while (attribute && name != view(attribute->name)) attribute = attribute->next;
    return wrap(attribute);
}

Ref<Iteration> DomCollection::iterate(bool by_reference) {
    if (by_reference) throw_error("An iterator cannot be used with foreach by reference");
    return make_internal<CollectionIteration>(true, *this);
}

Value DomCollection::read_dimension(const Value* key, bool) {
    if (!key) throw_error("Cannot access {} without offset", is_map() ? "DOMNamedNodeMap" : "DOMNodeList");
    const std::optional<int64_t> index = index_of(*key);
    if (!index) return is_map() ? named(key->as_string(), nullptr, true) : Value();
    if (is_map() && (*index < 0 || *index > INT_MAX)) throw_value_error("must be between 0 and {}", INT_MAX);
    return at(*index);
}

bool DomCollection::has_dimension(const Value& key, Presence) {
    const std::optional<int64_t> index = index_of(key);
    return index ? *index >= 0 && *index < size() : is_map() && named(key.as_string(), nullptr, true).is_object();
}

void DomCollection::trace(Tracer& tracer) const {
    tracer(base_);
    tracer(objects_);
}

static int64_t DOMNodeList_count(DomCollection& self) { return self.size(); }
static Value DOMNodeList_getIterator(DomCollection& self) { return make_internal_iterator(self.iterate(false)); }
static Value DOMNodeList_item(DomCollection& self, int64_t index) { return self.at(index); }

static Value DOMNamedNodeMap_getNamedItem(DomCollection& self, String& name) { return self.named(name, nullptr, true); }

static Value DOMNamedNodeMap_getNamedItemNS(DomCollection& self, String* uri, String& name) {
    return self.named(name, chars(uri), false);
}

static Value DOMNamedNodeMap_item(DomCollection& self, int64_t index) {
    if (index < 0 || index > INT_MAX) throw_argument_value_error(1, "must be between 0 and {}", INT_MAX);
    return self.at(index);
}

}  // namespace tusk::ext
