// Finding and attaching filters, and those written in PHP.
#include "ext/standard/streams/filter.stub.h"

#include "ext/standard/streams/builtin_filters.h"
#include "ext/standard/streams/stream.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/properties.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

struct UserFilters : ExtensionState {
    /// From pattern to class name.
    Arr classes = Array::make();
};

struct Brigade : Resource {
    static constexpr std::string_view kType = "userfilter.bucket brigade";
    std::string_view open_type_name() const override { return kType; }

    Buckets buckets;
};

struct BucketHandle : Resource {
    std::string_view open_type_name() const override { return "userfilter.bucket"; }

    /// What it was last put into a brigade as.
    Str placed;
};

struct FilterHandle : Resource {
    static constexpr std::string_view kType = "stream filter";
    std::string_view open_type_name() const override { return kType; }

    std::weak_ptr<Filter> filter;
};

template <class T>
[[noreturn]] void throw_invalid() {
    throw_type_error("{}(): supplied resource is not a valid {} resource", running_function_name(), T::kType);
}

template <class T>
T& require_resource(const Value& argument) {
    if (!argument.is_resource())
        throw_argument_type_error(1, "must be of type resource, {} given", value_name(argument));
    T* resource = dynamic_cast<T*>(&argument.as_resource());
    if (!resource || resource->is_closed()) throw_invalid<T>();
    return *resource;
}

void set_property(Object& object, std::string_view name, Value value) {
    write_property(object, intern(name), std::move(value), &object.cls());
}

class UserFilter : public Filter {
public:
    explicit UserFilter(Ref<Object> object) : object_(std::move(object)) {}

    FilterStatus process(Stream& owner, Buckets& input, Buckets& output, size_t& consumed, Flush how) override {
        if (!object_) return FilterStatus::Failed;
        const Visit visit(object_, owner);
        const Ref<Brigade> in = make_resource<Brigade>();
        const Ref<Brigade> out = make_resource<Brigade>();
        in->buckets = std::move(input);
        const Ref<Reference> count = Reference::make(0);
        const int64_t status = to_int(call_method(*visit.object, "filter", {in, out, count, how == Flush::Close}));
        if (!in->buckets.empty()) function_warning("Unprocessed filter buckets remaining on input brigade");
        consumed = static_cast<size_t>(to_int(count->value));
        output = std::move(out->buckets);
        return status == 1 || status == 2 ? static_cast<FilterStatus>(status) : FilterStatus::Failed;
    }

    void close() override {
        const Ref<Object> object = std::move(object_);
        if (object && object->cls().find_method("onClose")) call_method(*object, "onClose");
    }

private:
    /// While the filter runs, it sees the stream and cannot close it. A lasting link would keep the stream open.
    struct Visit {
        Visit(Ref<Object> filter, Stream& stream) : object(std::move(filter)), pinned(stream) {
            if (has_property(*object, intern("stream"), Presence::Exists, &object->cls()) ||
                object->cls().properties.find("stream")) {
                set_property(*object, "stream", Ref<Stream>(stream));
            }
        }
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;
        ~Visit() {
            if (const Property* declared = object->cls().properties.find("stream");
                declared && declared->slot != Property::kNoSlot) {
                object->slot(declared->slot).deref() = Value();
            } else if (object->dynamic_properties() && object->dynamic_properties()->find_name("stream")) {
                object->mutable_dynamic_properties().set_name("stream", Value());
            }
        }

        Ref<Object> object;
        PinnedStream pinned;
    };

    Ref<Object> object_;
};

std::shared_ptr<Filter> make_user_filter(std::string_view name, const String& class_name, const Value* parameters) {
    Class* cls = load_class(class_name);
    if (!cls) {
        function_warning(R"(User-filter "{}" requires class "{}", but that class is not defined)", name, class_name);
        return nullptr;
    }
    Ref<Object> object = Object::make(*cls);
    set_property(*object, "filtername", Value::string(name));
    if (parameters) set_property(*object, "params", *parameters);
    if (cls->find_method("onCreate") && call_method(*object, "onCreate").is_false()) return nullptr;
    return std::make_shared<UserFilter>(std::move(object));
}

const FilterFactory* find_builtin_filter(std::string_view pattern) {
    for (const FilterFactory& factory : builtin_filters()) {
        if (factory.pattern == pattern) return &factory;
    }
    return nullptr;
}

Value attach_filter(Stream& stream, const String& name, int64_t directions, const Value* parameters, bool at_front) {
    if ((directions & 3) == 0) {
        const auto mode_has = [&](const char* letters) {
            return stream.mode.find_first_of(letters) != std::string::npos;
        };
        directions = int64_t{mode_has("r+")} | int64_t{mode_has("waxc+")} << 1;
    }
    std::shared_ptr<Filter> filter;
    for (const Direction direction : {Direction::Read, Direction::Write}) {
        if (!(directions & static_cast<int64_t>(direction))) continue;
        filter = make_filter(name, parameters);
        if (!filter || stream.is_closed() || !stream.add_filter(filter, direction, at_front)) return false;
    }
    Ref<FilterHandle> handle = make_resource<FilterHandle>();
    handle->filter = filter;
    return handle;
}

Value make_bucket(const String& data) {
    Ref<Object> bucket = Object::make(builtin_class("StreamBucket"));
    const Value fields[] = {make_resource<BucketHandle>(), data, data.size(), data.size()};
    std::ranges::copy(fields, bucket->slots());
    return bucket;
}

/// A bucket that is in the brigade already is moved.
void place_bucket(const Value& brigade, Object& bucket, bool at_front) {
    const Str data = to_string(read_property(bucket, intern("data"), nullptr));
    const Value& resource = bucket.slot(0).deref();
    auto* handle = resource.is_resource() ? dynamic_cast<BucketHandle*>(&resource.as_resource()) : nullptr;
    if (!handle) throw_argument_value_error(2, R"(must have a "bucket" property)");
    Buckets& buckets = require_resource<Brigade>(brigade).buckets;
    if (handle->placed) std::erase_if(buckets, [&](const Str& member) { return member.get() == handle->placed.get(); });
    handle->placed = String::allocate(data->size());
    data->view().copy(handle->placed->data(), data->size());
    buckets.insert(at_front ? buckets.begin() : buckets.end(), handle->placed);
}

}  // namespace

// "a.b.c" is looked up as itself, then as "a.b.*", then as "a.*".
std::shared_ptr<Filter> make_filter(std::string_view name, const Value* parameters) {
    std::string pattern(name);
    for (std::string_view stem = name;; pattern = std::string(stem) + ".*") {
        const FilterFactory* builtin = find_builtin_filter(pattern);
        if (const Value* user = state<UserFilters>().classes->find_name(pattern); user || builtin) {
            auto filter =
                user ? make_user_filter(name, user->as_string(), parameters) : builtin->make(name, parameters);
            if (!filter) function_warning(R"(Unable to create or locate filter "{}")", name);
            return filter;
        }
        if (stem.find('.') == std::string_view::npos) break;
        stem = stem.substr(0, stem.rfind('.'));
    }
    function_warning(R"(Unable to locate filter "{}")", name);
    return nullptr;
}

Value php_stream_filter_prepend(const Value& stream, String& name, int64_t mode, const Value* parameters) {
    return attach_filter(Stream::from(stream), name, mode, parameters, true);
}

Value php_stream_filter_append(const Value& stream, String& name, int64_t mode, const Value* parameters) {
    return attach_filter(Stream::from(stream), name, mode, parameters, false);
}

bool php_stream_filter_remove(const Value& argument) {
    auto& handle = require_resource<FilterHandle>(argument);
    const std::shared_ptr<Filter> filter = handle.filter.lock();
    if (!filter || !filter->stream) throw_invalid<FilterHandle>();
    if (!Ref<Stream>(filter->stream)->remove_filter(*filter)) {
        function_warning("Unable to flush filter, not removing");
        return false;
    }
    handle.close();
    return true;
}

bool php_stream_filter_register(String& pattern, String& class_name) {
    if (pattern.is_empty() || class_name.is_empty())
        throw_argument_value_error(pattern.is_empty() ? 1 : 2, "must be a non-empty string");
    Array& classes = *state<UserFilters>().classes;
    if (find_builtin_filter(pattern) || classes.contains(Key::name(pattern))) return false;
    classes.add(Key::name(pattern), class_name);
    return true;
}

Arr php_stream_get_filters() {
    Arr names = Array::make();
    for (const FilterFactory& factory : builtin_filters()) names->append(Value::string(factory.pattern));
    for (auto [pattern, class_name] : *state<UserFilters>().classes) names->append(pattern.to_value());
    return names;
}

Value php_stream_bucket_make_writeable(const Value& brigade) {
    Buckets& buckets = require_resource<Brigade>(brigade).buckets;
    if (buckets.empty()) return {};
    const Str first = std::move(buckets.front());
    buckets.erase(buckets.begin());
    return make_bucket(*first);
}

void php_stream_bucket_prepend(const Value& brigade, Object& bucket) { place_bucket(brigade, bucket, true); }

void php_stream_bucket_append(const Value& brigade, Object& bucket) { place_bucket(brigade, bucket, false); }

// A stream that is closing still flushes its filters, which may need buckets.
Value php_stream_bucket_new(const Value& stream, String& data) {
    if (!stream.is_resource()) Stream::from(stream);
    return make_bucket(data);
}

int64_t php_user_filter_filter(Object&, const Value&, const Value&, Reference&, bool) {
    return static_cast<int64_t>(FilterStatus::Failed);
}
bool php_user_filter_onCreate(Object&) { return true; }
void php_user_filter_onClose(Object&) {}

}  // namespace tusk::ext
