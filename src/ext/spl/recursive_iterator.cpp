// RecursiveIteratorIterator and RecursiveTreeIterator.
#include "ext/spl/support.h"
#include "runtime/delegating.h"
#include "runtime/symbols.h"

namespace tusk::ext {

/// A depth-first walk that stops at each element to be shown. Hooks may re-enter it, so nothing points into `levels_`.
class TreeWalk : public Delegating {
public:
    enum class Order : int64_t { LeavesOnly, SelfFirst, ChildFirst };

    void start(Object& root, int64_t order, int64_t flags) {
        if (!root.instance_of("RecursiveIterator")) {
            throw_exception("InvalidArgumentException",
                            "An instance of RecursiveIterator or IteratorAggregate creating it is required");
        }
        Level level{root, tusk::iterate(root)};
        const std::vector<Level, HeapAllocator<Level>> old = std::exchange(levels_, {std::move(level)});
        order_ = static_cast<Order>(order);
        options = flags;
        is_running_ = false;
    }

    int64_t depth() const {
        if (levels_.empty()) throw_error("The {} instance wasn't initialized properly", cls().display_name());
        return std::ssize(levels_) - 1;
    }
    Ref<Object> iterator_at(int64_t level) const {
        return levels_[static_cast<size_t>(std::min(level, depth()))].iterator;
    }
    Ref<Iteration> iteration() const { return levels_[static_cast<size_t>(depth())].iteration; }

    void rewind() {
        while (depth() > 0) {
            leave_level();
            run_hook("endchildren");
        }
        levels_.back().step = Step::Check;
        iteration()->rewind();
        if (!std::exchange(is_running_, true)) run_hook("beginiteration");
        advance();
    }

    bool valid() {
        for (int64_t level = depth(); level >= 0; level = std::min(level - 1, depth())) {
            if (Ref<Iteration>(levels_[static_cast<size_t>(level)].iteration)->valid()) return true;
        }
        if (std::exchange(is_running_, false)) run_hook("enditeration");
        return false;
    }

    void advance() {
        depth();
        while (!take_step()) check_pending();
    }

    Object* delegate() override { return iterator_at(depth()).get(); }
    void trace(Tracer& tracer) const override {
        for (const Level& level : levels_) {
            tracer(level.iterator);
            tracer(level.iteration);
        }
    }

    int64_t options = 0;
    int64_t max_depth = -1;
    // How RecursiveTreeIterator draws.
    std::array<std::string, 6> prefix_parts{"", "| ", "  ", "|-", "\\-", ""};
    std::string postfix;

private:
    static constexpr int64_t kCatchGetChild = 16;

    enum class Step : uint8_t { Next, Check, ShowParent, Descend };

    struct Level {
        Ref<Object> iterator;
        Ref<Iteration> iteration;
        Step step = Step::Check;
    };

    /// The method if a subclass has its own.
    Function* hook(std::string_view name) const {
        Function* method = cls().is(ClassFlag::Builtin) ? nullptr : cls().methods.find(name);
        return method && is_overridden(method) ? method : nullptr;
    }
    void run_hook(std::string_view name) {
        if (Function* method = hook(name)) call_method(*this, *method);
    }
    Value ask(std::string_view hook_name, std::string_view inner_name) {
        Function* method = hook(hook_name);
        return method ? call_method(*this, *method) : call_method(*iterator_at(depth()), inner_name);
    }

    /// False if it threw and the flags say to go on.
    template <class Action>
    bool attempt(Action action) {
        try {
            action();
            return true;
        } catch (const Thrown&) {
            if (!(options & kCatchGetChild)) throw;
            take_exception();
            return false;
        }
    }

    void leave_level() {
        const Level left = std::move(levels_.back());
        levels_.pop_back();
    }

    /// Whether the walk has come to rest.
    bool take_step() {
        switch (levels_.back().step) {
            case Step::Next: attempt([&] { iteration()->next(); }); return check_element();
            case Step::Check: return check_element();
            case Step::ShowParent:
                levels_.back().step = order_ == Order::SelfFirst ? Step::Descend : Step::Next;
                run_hook("nextelement");
                return true;
            case Step::Descend: descend(); return false;
        }
        return true;
    }

    bool check_element() {
        if (!iteration()->valid()) {
            if (depth() == 0) return true;
            attempt([&] { run_hook("endchildren"); });
            if (depth() > 0) leave_level();
            return false;
        }
        levels_.back().step = Step::Next;
        bool has_children = false;
        attempt([&] { has_children = to_bool(ask("callhaschildren", "haschildren")); });
        if (has_children && (max_depth == -1 || max_depth > depth())) {
            levels_.back().step = order_ == Order::SelfFirst ? Step::ShowParent : Step::Descend;
            return false;
        }
        if (has_children && order_ == Order::LeavesOnly) return false;
        attempt([&] { run_hook("nextelement"); });
        return true;
    }

    void descend() {
        Value children;
        if (!attempt([&] { children = ask("callgetchildren", "getchildren"); })) {
            levels_.back().step = Step::Next;
            return;
        }
        if (!children.is_object() || !children.as_object().instance_of("RecursiveIterator")) {
            throw_exception("UnexpectedValueException",
                            "Objects returned by RecursiveIterator::getChildren() must implement RecursiveIterator");
        }
        levels_.back().step = order_ == Order::ChildFirst ? Step::ShowParent : Step::Next;
        levels_.push_back({children.as_object(), tusk::iterate(children.as_object())});
        iteration()->rewind();
        attempt([&] { run_hook("beginchildren"); });
    }

    std::vector<Level, HeapAllocator<Level>> levels_;
    Order order_ = Order::LeavesOnly;
    bool is_running_ = false;
};

}  // namespace tusk::ext

#include "ext/spl/recursive_iterator.stub.h"

namespace tusk::ext {
namespace {

constexpr int64_t kBypassCurrent = 4;
constexpr int64_t kBypassKey = 8;

enum PrefixPart : uint8_t { kLeft, kMiddleWithNext, kMiddleLast, kEndWithNext, kEndLast, kRight };

Value root_of(Object& traversable) {
    Function* get_iterator = traversable.cls().magic.get_iterator;
    const Value root = get_iterator ? call_method(traversable, *get_iterator) : Value(traversable);
    if (root.is_object() && is_traversable(root.as_object())) return root;
    throw_exception("LogicException", "{}::getIterator() must return an object that implements Traversable",
                    traversable.cls().display_name());
}

Value decorated(TreeWalk& self, const String& text) {
    return Value::string(fmt::format("{}{}{}", *RecursiveTreeIterator_getPrefix(self), text, self.postfix));
}

}  // namespace

void RecursiveIteratorIterator___construct(TreeWalk& self, Object& traversable, int64_t order, int64_t flags) {
    self.start(root_of(traversable).as_object(), order, flags);
}

void RecursiveIteratorIterator_rewind(TreeWalk& self) { self.rewind(); }
bool RecursiveIteratorIterator_valid(TreeWalk& self) { return self.valid(); }
Value RecursiveIteratorIterator_key(TreeWalk& self) { return self.iteration()->key(); }
Value RecursiveIteratorIterator_current(TreeWalk& self) { return self.iteration()->current(); }
void RecursiveIteratorIterator_next(TreeWalk& self) { self.advance(); }
int64_t RecursiveIteratorIterator_getDepth(TreeWalk& self) { return self.depth(); }
Value RecursiveIteratorIterator_getInnerIterator(TreeWalk& self) { return self.iterator_at(self.depth()); }
bool RecursiveIteratorIterator_callHasChildren(TreeWalk& self) {
    return to_bool(call_method(*self.iterator_at(self.depth()), "haschildren"));
}
Value RecursiveIteratorIterator_callGetChildren(TreeWalk& self) {
    return call_method(*self.iterator_at(self.depth()), "getchildren");
}

Value RecursiveIteratorIterator_getSubIterator(TreeWalk& self, std::optional<int64_t> wanted) {
    const int64_t level = wanted.value_or(self.depth());
    return level < 0 || level > self.depth() ? Value() : Value(self.iterator_at(level));
}

// Hooks for subclasses.
void RecursiveIteratorIterator_beginIteration(TreeWalk&) {}
void RecursiveIteratorIterator_endIteration(TreeWalk&) {}
void RecursiveIteratorIterator_beginChildren(TreeWalk&) {}
void RecursiveIteratorIterator_endChildren(TreeWalk&) {}
void RecursiveIteratorIterator_nextElement(TreeWalk&) {}

void RecursiveIteratorIterator_setMaxDepth(TreeWalk& self, int64_t depth) {
    if (depth < -1) throw_argument_value_error(1, "must be greater than or equal to -1");
    self.max_depth = std::min<int64_t>(depth, INT32_MAX);
}

Value RecursiveIteratorIterator_getMaxDepth(TreeWalk& self) {
    return self.max_depth == -1 ? Value(false) : Value(self.max_depth);
}

void RecursiveTreeIterator___construct(TreeWalk& self, const Value& traversable, int64_t flags, int64_t caching_flags,
                                       int64_t order) {
    const Value arguments[] = {root_of(traversable.as_object()), caching_flags};
    self.start(*construct(builtin_class("RecursiveCachingIterator"), arguments), order, flags);
}

Value RecursiveTreeIterator_key(TreeWalk& self) {
    Value key = self.iteration()->key();
    return self.options & kBypassKey ? key : decorated(self, *to_string(key));
}

Value RecursiveTreeIterator_current(TreeWalk& self) {
    return self.options & kBypassCurrent ? self.iteration()->current()
                                         : decorated(self, *RecursiveTreeIterator_getEntry(self));
}

Str RecursiveTreeIterator_getPrefix(TreeWalk& self) {
    std::string prefix = self.prefix_parts[kLeft];
    for (int64_t level = 0; level <= self.depth(); ++level) {
        const bool is_last = !call_method(*self.iterator_at(level), "hasnext").is_true();
        prefix += self.prefix_parts[(level < self.depth() ? kMiddleWithNext : kEndWithNext) + is_last];
    }
    return String::make(prefix + self.prefix_parts[kRight]);
}

Str RecursiveTreeIterator_getEntry(TreeWalk& self) {
    const Value entry = self.iteration()->current();
    return entry.is_array() ? intern("Array") : to_string(entry);
}

void RecursiveTreeIterator_setPrefixPart(TreeWalk& self, int64_t part, String& text) {
    if (part < kLeft || part > kRight)
        throw_argument_value_error(1, "must be a RecursiveTreeIterator::PREFIX_* constant");
    self.prefix_parts[static_cast<size_t>(part)] = text.view();
}

void RecursiveTreeIterator_setPostfix(TreeWalk& self, String& text) { self.postfix = text.view(); }

Str RecursiveTreeIterator_getPostfix(TreeWalk& self) {
    self.depth();
    return String::make(self.postfix);
}

}  // namespace tusk::ext
