#include "ext/xml/push_parser.h"

namespace tusk::ext {

Array& StructBuilder::add_entry(const String& tag) {
    Value& positions = index->find_or_add(Key::name(tag));
    if (!positions.is_array()) positions = Array::make();
    positions.mutable_array().append(values->size());
    Array& entry = values->append(Array::make()).mutable_array();
    entry.set_name("tag", tag);
    return entry;
}

void StructBuilder::open(const String& tag, const Array& attributes) {
    open_tags_.emplace_back(tag);
    if (open_tags_.size() == kMaxLevel + 1) function_warning("Maximum depth exceeded - Results truncated");
    if (open_tags_.size() > kMaxLevel) return;
    Array& entry = add_entry(tag);
    entry.set_name("type", intern("open"));
    entry.set_name("level", open_tags_.size());
    if (!attributes.is_empty()) entry.set_name("attributes", attributes);
    last_ = Last::Open;
}

void StructBuilder::close(const String& tag) {
    if (last_ == Last::Open) {
        last_entry().set_name("type", intern("complete"));
    } else {
        Array& entry = add_entry(tag);
        entry.set_name("type", intern("close"));
        entry.set_name("level", open_tags_.size());
    }
    last_ = Last::Other;
    if (!open_tags_.empty()) open_tags_.pop_back();
}

void StructBuilder::add_text(const String& text, bool skips_white_space) {
    if (Value* earlier = last_ == Last::Other ? nullptr : last_entry().find_mutable(Key::name(intern("value")))) {
        Str joined = earlier->as_string();
        *earlier = {};
        String::append(joined, text);
        *earlier = std::move(joined);
        return;
    }
    if (skips_white_space && text.view().find_first_not_of(" \t\n") == std::string_view::npos) return;
    if (last_ == Last::Open) return last_entry().set_name("value", text);
    if (open_tags_.empty() || open_tags_.size() > kMaxLevel) return;
    Array& entry = add_entry(*open_tags_.back());
    entry.set_name("value", text);
    entry.set_name("type", intern("cdata"));
    entry.set_name("level", open_tags_.size());
    last_ = Last::Text;
}

}  // namespace tusk::ext
