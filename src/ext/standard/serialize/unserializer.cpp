#include "ext/standard/serialize/unserializer.h"

#include "base/ascii.h"
#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/properties.h"

namespace tusk::ext {
namespace {

using serial::Token;
using serial::TokenKind;

/// Interned keys let arrays share key tables, but they are never freed, so the input may only add so many.
constexpr size_t kMostInternedKeys = 4096;
constexpr size_t kLongestInternedKey = 48;

Arr parse_class_list(std::string_view list) {
    Arr names = Array::make();
    while (!list.empty()) {
        const size_t end = std::min(list.find_first_of(", \t"), list.size());
        const std::string_view name = list.substr(0, end);
        if (!name.empty()) names->set_name(ascii::lowercase(name.substr(name.starts_with('\\'))), true);
        list.remove_prefix(std::min(end + 1, list.size()));
    }
    return names;
}

[[gnu::cold]] Str unescape(const Token& token) {
    function_deprecated("Unserializing the 'S' format is deprecated");
    return String::make(token.string_value());
}

[[gnu::cold, gnu::noinline]] void warn_of_depth(int64_t limit) {
    function_warning(
        "Maximum depth of {} exceeded. The depth limit can be changed using the max_depth unserialize() option or the "
        "unserialize_max_depth ini setting",
        limit);
}

[[gnu::cold]] void warn_of_clamping() { function_warning("Numerical result out of range"); }

/// Whether there may be a back-reference, or a `Serializable` whose payload has one.
bool may_have_links(std::string_view input) {
    const auto starts_link = [](auto tag, auto next) { return (((tag | 32) == 'r') | (tag == 'C')) & (next == ':'); };
    constexpr size_t kStep = 4 * sizeof(ByteBlock);
    if (input.size() <= kStep) return true;
    const auto has_link_at = [&](size_t at) __attribute__((always_inline)) {
        ByteBlock links{};
        for (const char* next = input.data() + at; next != input.data() + at + kStep; next += sizeof(ByteBlock))
            links |= starts_link(load_block(next), load_block(next + 1));
        return hits_in(links) != 0;
    };
    const size_t last = input.size() - kStep - 1;
    for (size_t at = 0; at < last; at += kStep) {
        if (has_link_at(at)) return true;
    }
    return has_link_at(last);
}

/// A list would make room for the indexes that it skips, and so move its elements.
void convert_to_map(Array& list) {
    const Key placeholder = Key::name(String::empty());
    if (list.is_empty()) return list.attach_keys(*KeyTable::root());
    list.add(placeholder, {});
    list.remove(placeholder);
}

}  // namespace

void Unserializer::Session::configure() {
    const Ini& settings = engine().ini;
    if (std::exchange(ini_version, settings.version()) == settings.version()) return;
    default_max_depth = settings.get_int("unserialize_max_depth");
    const std::optional<std::string_view> list = settings.get("tusk.unserialize_allowed_classes");
    permitted_classes = list ? parse_class_list(*list) : nullptr;
}

void Unserializer::Session::pin_containers() {
    for (; pinned_places < places.size(); ++pinned_places) {
        const Value* place = places[pinned_places].value;
        if (place && place->deref().is_collectable()) pins.push_back(place->deref());
    }
}

void Unserializer::Session::reset() noexcept {
    places.clear();
    pinned_places = 0;
    pins.clear();
    for (const Delayed& call : delayed) {
        if (call.method) call.value.as_object().flags.set(ObjectFlag::Destructed);
    }
    delayed.clear();
    first_root.clear();
    other_roots.clear();
}

Unserializer::Unserializer(std::string_view input) : reader_(input), may_link_(is_nested() || may_have_links(input)) {
    if (!share_.is_only()) {
        session_.pin_containers();
        return;
    }
    session_.configure();
    session_.limits.max_depth = session_.default_max_depth;
}

Unserializer::~Unserializer() {
    if (!share_.is_only()) session_.pin_containers();
    session_.limits = std::move(outer_limits_);
}

void Unserializer::limit_depth(int64_t depth) {
    session_.limits.max_depth = depth;
    session_.limits.depth = 0;
}

Value* Unserializer::read() {
    const size_t first = session_.places.size();
    Value& root = session_.first_root.is_undefined() ? session_.first_root : session_.other_roots.emplace_front();
    root = Value();
    // A later call in this session must not refer to what was left unfinished.
    const auto forget_places = [&] {
        for (size_t i = first; i < session_.places.size(); ++i) session_.places[i].value = nullptr;
    };
    try {
        if (read_value(root, nullptr)) return &root;
    } catch (const Unwind&) {
        forget_places();
        throw;
    }
    forget_places();
    return nullptr;
}

void Unserializer::finish() {
    if (!share_.is_only()) return;
    session_.pins.clear();
    for (Delayed& call : session_.delayed) {
        if (call.method)
            call_method(call.value.as_object(), *call.method, {&call.data, call.data.is_undefined() ? 0U : 1U});
        call = {};
    }
}

bool Unserializer::fail() {
    if (reader_.fault() == serial::Fault::EarlyClose) function_warning("Unexpected end of serialized data");
    return false;
}

bool Unserializer::fail_at(size_t offset) {
    reader_.seek(offset);
    return false;
}

bool Unserializer::descend() {
    if (__builtin_frame_address(0) < engine().native_stack_limit) check_native_stack();
    Limits& limits = session_.limits;
    if (++limits.depth <= limits.max_depth || limits.max_depth <= 0) return true;
    warn_of_depth(limits.max_depth);
    return false;
}

void Unserializer::vacate(Value& place) {
    if (place.is_counted()) session_.delayed.push_back({.value = std::exchange(place, Value())});
    place.initialize({});
}

// `place` holds no count. This is `read_value` for loops to have in line. What it cannot read, a fault included, it
// leaves to `read_other`.
[[gnu::always_inline]] inline bool Unserializer::read_common(serial::Reader& in, Value& place, Site site) {
    Token token;
    if (!in.try_read_simple(token)) return out_of_line(in, [&] { return read_other(place); });
    number(place);
    if (token.kind == TokenKind::String) {
        place.initialize(copy_with_slack(token.text, in.remaining()));
    } else if (token.kind == TokenKind::Int) {
        place.initialize(token.integer);
    } else if (token.kind == TokenKind::Bool) {
        place.initialize(token.integer != 0);
    } else {
        return out_of_line(in, [&] { return read_array(place, static_cast<size_t>(token.integer), site); });
    }
    return true;
}

bool Unserializer::read_value(Value& place, Site site) { return read_common(reader_, place, site); }

bool Unserializer::read_other(Value& place) {
    const size_t start = reader_.offset();
    Token token;
    if (!reader_.read_head(token)) return fail();
    if (token.kind != TokenKind::Reference) number(place);
    switch (token.kind) {
        case TokenKind::Int:
            if (token.clamped) warn_of_clamping();
            place.initialize(token.integer);
            return true;
        case TokenKind::String: place.initialize(copy_with_slack(token.text, reader_.remaining())); return true;
        case TokenKind::Bool: place.initialize(token.integer != 0); return true;
        case TokenKind::Float: place.initialize(token.float_value()); return true;
        case TokenKind::EscapedString: place.initialize(unescape(token)); return true;
        case TokenKind::Array: return read_array(place, static_cast<size_t>(token.integer), nullptr);
        case TokenKind::Object:
        case TokenKind::Custom: return read_object(place, token, start);
        case TokenKind::Enum: return read_enum(place, token.text, start);
        case TokenKind::SameObject:
        case TokenKind::Reference: return read_link(place, token);
        default: place.initialize({}); return true;
    }
}

bool Unserializer::read_link(Value& place, const Token& token) {
    const auto index = static_cast<size_t>(token.integer) - 1;
    if (index >= session_.places.size()) return false;
    const auto [target, typed] = session_.places[index];
    if (!target || target == &place || target->deref().is_undefined()) return false;
    if (token.kind == TokenKind::Reference) {
        place = Ref<Reference>(make_property_reference(*target, typed));
        return true;
    }
    if (!target->deref().is_object()) return false;
    place = target->deref();
    return true;
}

inline bool Unserializer::read_array(Value& place, size_t count, Site site) {
    if (count == 0) {
        place.initialize(Value::literal(Array::empty()));
    } else if (!read_pairs(place, count, site)) {
        return false;
    }
    return reader_.read_close();
}

Key Unserializer::intern_key(std::string_view text, Str& owner) {
    if (int64_t index = 0; parse_canonical_int(text, index)) return index;
    String* key = find_interned(text);
    if (!key && text.size() <= kLongestInternedKey && session_.interned_keys < kMostInternedKeys) {
        ++session_.interned_keys;
        key = &intern(text);
    }
    if (key) return Key::name(*session_.keys.remember(*key, key));
    owner = String::make(text);
    return Key::name(*owner);
}

bool Unserializer::read_key(Key& key, Str& owner) {
    Token token;
    if (!reader_.read_key(token)) return fail();
    if (token.kind == TokenKind::String) {
        String* const* known = session_.keys.find(token.text);
        key = known ? Key::name(**known) : intern_key(token.text, owner);
    } else if (token.kind == TokenKind::Int) {
        if (token.clamped) warn_of_clamping();
        key = token.integer;
    } else {
        key = Key::of(*(owner = unescape(token)));
    }
    return true;
}

bool Unserializer::read_property_name(Str& name) {
    Key key = 0;
    if (!read_key(key, name)) return false;
    name = key.is_int() ? int_to_string(key.as_int()) : key.as_string();
    return true;
}

/// Null, with the key left unread, if the keys so far and this one cannot be shared with other arrays.
Unserializer::Shape* Unserializer::read_new_shape(Shape* parent) {
    serial::Reader ahead = reader_;
    Token token;
    if (!ahead.read_key(token) || token.kind != TokenKind::String) return nullptr;
    Str owner;
    String* const* known = session_.keys.find(token.text);
    const Key key = known ? Key::name(**known) : intern_key(token.text, owner);
    KeyTable* earlier = parent ? parent->keys : KeyTable::root();
    const uint32_t size = parent ? parent->size : 0;
    if (key.is_int() || owner || earlier->find(key) < size) return nullptr;
    KeyTable* keys = earlier->transition(size, key.as_string());
    if (!keys) return nullptr;
    Shape& shape = session_.shapes[{keys, size}];
    if (!shape.keys) shape = {.keys = keys, .size = size + 1, .last_key = Encoded::string_token(token.text)};
    reader_ = ahead;
    return &shape;
}

[[gnu::always_inline]] inline Unserializer::Shape* Unserializer::read_shape(serial::Reader& in, Guesses& guesses,
                                                                            Shape* parent) {
    if (guesses[0] && skip(in, guesses[0]->last_key)) return guesses[0];
    if (guesses[1] && skip(in, guesses[1]->last_key)) return guesses[1];
    Shape* shape = out_of_line(in, [&] { return read_new_shape(parent); });
    if (shape) guesses[guesses[0] ? 1 : 0] = shape;
    return shape;
}

/// Reads pairs into an empty array for as long as their keys make a shape, and takes them off `count`.
[[gnu::always_inline]] inline bool Unserializer::read_record(serial::Reader& in, Array& array, size_t& count,
                                                             Site site) {
    Guesses* guesses = &session_.first_shapes[reinterpret_cast<uintptr_t>(site) * 0x9e3779b97f4a7c15 >> 56];
    Shape* shape = nullptr;
    for (; count > 0; --count) {
        Shape* next = read_shape(in, *guesses, shape);
        if (!next) break;
        shape = next;
        guesses = &shape->next;
        if (!read_common(in, array.fill({}), shape)) return false;
    }
    if (shape) array.attach_keys(*shape->keys);
    return true;
}

bool Unserializer::read_pairs(Value& place, size_t count, Site site) {
    if (!descend()) return false;
    serial::Reader in = reader_;
    const bool has_names = in.rest().starts_with('s');
    place.initialize(has_names || in.rest().starts_with("i:0;") ? Array::make(count) : Array::make_map(count));
    Array& array = *place.as_pointer<Array>();
    if (has_names && !read_record(in, array, count, site)) return false;
    for (Str owner; count > 0; --count) {
        Key key = 0;
        if (Token token; in.rest().starts_with('i') && in.try_read_simple(token)) {
            key = token.integer;
        } else if (Key other = 0; out_of_line(in, [&] { return read_key(other, owner); })) {
            key = other;
        } else {
            return false;
        }
        Value* element = nullptr;
        if (key.is_int() && key.as_int() == array.size() && !array.keys()) {
            element = &array.fill({});
        } else if ((element = array.find_mutable(key))) {
            vacate(*element);
        } else {
            if (key.is_int() && !array.keys()) convert_to_map(array);
            element = &array.add(key, {});
        }
        if (!read_common(in, *element, site)) return false;
    }
    reader_.seek(in.offset());
    --session_.limits.depth;
    return true;
}

}  // namespace tusk::ext
