#include "ext/xml/push_parser.h"
#include "runtime/reference.h"

namespace tusk::ext {

StructBuilder::StructBuilder(Reference& values, Reference* index) : values_(values), index_(index) {
    if (index) assign(*index, Array::empty());
    assign(values, Array::empty());
}

void StructBuilder::add_entry(const String& tag, std::string_view type, const String* text, const Array& attributes) {
    if (index_ && index_->value.is_array()) {
        Value& positions = index_->value.mutable_array().find_or_add(Key::name(tag));
        if (positions.is_null()) positions = Array::make();
        if (positions.is_array()) positions.mutable_array().append(entry_count_++);
    }
    if (!values_.value.is_array()) return;
    Arr entry = Array::make();
    entry->set_name("tag", tag);
    if (text) entry->set_name("value", *text);
    entry->set_name("type", intern(type));
    entry->set_name("level", open_tags_.size());
    if (!attributes.is_empty()) entry->set_name("attributes", attributes);
    last_key_ = values_.value.as_array().next_index();
    values_.value.mutable_array().append(std::move(entry));
}

Array* StructBuilder::last_entry() {
    if (last_ == Last::Other || !values_.value.is_array()) return nullptr;
    Value* entry = values_.value.mutable_array().find_mutable(last_key_);
    return entry && entry->is_array() ? &entry->mutable_array() : nullptr;
}

void StructBuilder::open(const String& tag, const Array& attributes) {
    open_tags_.emplace_back(tag);
    if (open_tags_.size() == kMaxLevel + 1) function_warning("Maximum depth exceeded - Results truncated");
    if (open_tags_.size() > kMaxLevel) return;
    add_entry(tag, "open", nullptr, attributes);
    last_ = Last::Open;
}

void StructBuilder::close(const String& tag) {
    if (last_ != Last::Open) {
        add_entry(tag, "close", nullptr);
    } else if (Array* entry = last_entry()) {
        entry->set_name("type", intern("complete"));
    }
    last_ = Last::Other;
    if (!open_tags_.empty()) open_tags_.pop_back();
}

void StructBuilder::add_text(const String& text, bool skips_white_space) {
    Array* entry = last_entry();
    if (Value* earlier = entry ? entry->find_mutable(Key::name(intern("value"))) : nullptr) {
        if (!earlier->is_string()) return;
        Str joined = earlier->as_string();
        *earlier = {};
        String::append(joined, text);
        *earlier = std::move(joined);
        return;
    }
    if (skips_white_space && text.view().find_first_not_of(" \t\n") == std::string_view::npos) return;
    if (entry) return entry->set_name("value", text);
    if (open_tags_.empty() || open_tags_.size() > kMaxLevel) return;
    add_entry(*open_tags_.back(), "cdata", &text);
    last_ = Last::Text;
}

}  // namespace tusk::ext
