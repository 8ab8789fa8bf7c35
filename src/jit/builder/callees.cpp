// Finding what a call calls, passing arguments, and closures.
#include "jit/builder/builder.h"
#include "runtime/members.h"
#include "vm/fast/plain_members.h"

namespace tusk::jit {
namespace {

constexpr uint32_t kSelfSlot = offsetof(Frame, self) / sizeof(Value);
constexpr uint32_t kClosureSlot = offsetof(Frame, closure) / sizeof(Value);

}  // namespace

void Builder::prepare_frame(uint32_t base, Node* function, Known self) {
    put(base, {.payload = function, .tag = constant(0), .types = kFunctionWord});
    self.is_receiver = true;
    if (!self.is_empty()) put(base + kSelfSlot, self);
}

void Builder::prepare_closure_frame(uint32_t base, const Known& closure, Node* function) {
    // The closure holds `$this` for the whole call.
    Known self;
    if (!function->is_constant() || std::bit_cast<const Function*>(function->number)->scope) {
        Node* type = load(Width::Byte, closure.payload, At::kClosureSelf + At::kTag, Area::Immutable);
        self = make_unknown(load(Width::Word, closure.payload, At::kClosureSelf, Area::Immutable), type,
                            kObject | kPointer);
    }
    put(base + kClosureSlot, closure);
    prepare_frame(base, function, self);
}

bool Builder::build_init_function() {
    const Function* function = named_function(ins().b);
    if (function) prepare_frame(index_of(ins().a), address(function));
    return function;
}

bool Builder::build_init_method() {
    if (!ins().c.is_constant() || ins().b.is_constant() || likely(b()) != kObject) return false;
    Known object = peek(b(), kObject);
    const Lookup lookup{Lookup::Kind::Method, &here_->function, &ins()};
    // No subclass has another in place of a final method, or of a private one of this scope.
    const auto* inherited =
        object.cls && !object.is_exact ? std::bit_cast<const Function*>(lookup.resolve(*object.cls)) : nullptr;
    const bool is_fixed = inherited && !inherited->is(FunctionFlag::Trampoline) &&
                          (inherited->visibility == Visibility::Private ||
                           (inherited->is(FunctionFlag::Final) && !inherited->is(FunctionFlag::ShadowsPrivate)));
    Node* method = is_fixed ? address(inherited) : dispatch(class_of(object), lookup, &object);
    if (!method) return false;
    Known self = take(ins().b, object);
    self.is_pinned = ins().b.kind == Operand::Kind::This;
    self.is_this = false;
    prepare_frame(index_of(ins().a), method, self);
    return true;
}

bool Builder::build_init_static_method() {
    const Instruction& instruction = ins();
    if (instruction.c && !instruction.c.is_constant()) return false;
    const uint32_t base = index_of(instruction.a);
    const Class* cls = named_class(instruction.b);
    Node* called = instruction.b.is_constant() ? address(cls) : called_class();
    if (!cls) {
        const bool is_late = instruction.b == Operand::number(ClassFetch::Static) && called && instruction.c;
        Node* method =
            is_late ? dispatch(called, {Lookup::Kind::ClassMember, &here_->function, &instruction}) : nullptr;
        if (method) prepare_frame(base, method, make(Type::Pointer, called));
        return method;
    }
    const Function* method = vm::fast::plain_class_method(here_->function, instruction, cls);
    if (!method || !called) return false;
    if (method->is(FunctionFlag::Static)) {
        prepare_frame(base, address(method), make(Type::Pointer, called));
        return true;
    }
    const Known& own = slot(here_->self()).value;
    const bool is_called_class = instruction.b == Operand::number(ClassFetch::Static);
    if (own.types != kObject || !(is_called_class || (own.cls && own.cls->is_subtype_of(*cls)))) return false;
    Known self = this_value();
    self.is_pinned = true;
    prepare_frame(base, address(method), self);
    return true;
}

bool Builder::build_init_callable() {
    const Class* closure_class = tusk::engine().closure_class;
    if (ins().b.is_constant() || likely(b()) != kObject || !closure_class || site().b.only_class() != closure_class)
        return false;
    Known closure = read(b(), kObject);
    require_class(closure, *closure_class);
    Node* function = load(Width::Word, closure.payload, At::kClosureFunction, Area::Immutable);

    const uint32_t base = index_of(ins().a);
    uint32_t call = here_->position;
    while (here_->body.code[call].b != ins().a ||
           (here_->body.code[call].op != Op::Call && here_->body.code[call].op != Op::MakeCallable))
        ++call;
    if (const Feedback& seen = here_->feedback.sites[call]; seen.target_count == 1 && !function->is_constant()) {
        require({Condition::Equal, function, address(seen.targets[0])});
        function = address(seen.targets[0]);
    }
    prepare_closure_frame(base, take(ins().b, closure), function);
    return true;
}

/// Nothing if it differs from call to call.
std::optional<bool> Builder::takes_reference(Operand frame, Operand position) {
    constexpr uint32_t kMostBits = 31;
    if (position.is_constant() || position.index >= kMostBits) return std::nullopt;
    Node* function = view(index_of(frame)).payload;
    if (function->is_constant())
        return std::bit_cast<const Function*>(function->number)->takes_by_reference(position.index);
    if (site().d.was_reference && site().d.was_direct) return std::nullopt;
    Node* bits = load(Width::Word, function, At::kReferenceArguments, Area::Immutable);
    require(test(site().d.was_reference ? Condition::AnyBits : Condition::NoBits, bits, int64_t{1} << position.index));
    return static_cast<bool>(site().d.was_reference);
}

bool Builder::build_pass_variable() {
    const std::optional<bool> by_reference = takes_reference(ins().c, ins().d);
    return by_reference && (*by_reference ? build_share(b()) : build_move());
}

bool Builder::build_takes_reference() {
    const std::optional<bool> by_reference = takes_reference(ins().b, ins().c);
    if (by_reference) answer(always(*by_reference), {});
    return by_reference.has_value();
}

bool Builder::build_make_closure() {
    Function& function = here_->body.functions[ins().b.index]->in_scope(scope());
    const std::vector<Body::Capture>& captures = function.body->captures;
    const auto source = [&](size_t i) {
        return Use{here_->body.operand_lists[ins().c.index + i], here_->feedback.list_items[ins().c.index + i]};
    };
    const auto read_source = [&](size_t i) {
        if (!captures[i].by_reference)
            return read(source(i), loosened(likely(source(i))) | (captures[i].is_implicit ? kUndefined : 0));
        narrow_slot(index_of(source(i).operand), kReference);
        return view(index_of(source(i).operand));
    };
    for (size_t i = 0; i < captures.size(); ++i) {
        const bool is_plain = captures[i].by_reference
                                  ? source(i).seen.was_always_reference()
                                  : is_within(likely(source(i)), kMixed | (captures[i].is_implicit ? kUndefined : 0));
        if (!is_plain) return false;
        read_source(i);
    }
    check_collector();
    if (slot(here_->self()).value.is_unallocated()) allocate(slot(here_->self()).value.payload);
    std::vector<Known> values;
    for (size_t i = 0; i < captures.size(); ++i) values.push_back(read_source(i));
    const Known self = view(here_->self());
    Known closure = make(Type::Object, call(helpers::make_closure, address(&function), address(&here_->function),
                                            self.payload, self.tag));
    require_result(closure.payload);
    closure.cls = &builtin_class("Closure");
    closure.is_exact = true;
    assume_loaded(Width::Word, closure.payload, At::kClosureFunction, address(&function), Area::Immutable);
    Node* variables = load(Width::Word, closure.payload, At::kClosureVariables, Area::Immutable);
    for (size_t i = 0; i < values.size(); ++i)
        initialize(variables, static_cast<int64_t>(i * sizeof(Value)), escape(borrow(values[i])), Area::Immutable);
    give(closure);
    return true;
}

std::pair<Node*, const Anchor*> Builder::closure_variables() {
    narrow_slot(here_->closure(), kObject);
    const Known closure = view(here_->closure());
    return {load(Width::Word, closure.payload, At::kClosureVariables, Area::Immutable),
            here_->caller ? anchor_in(closure, Area::Immutable) : &lasting_};
}

bool Builder::build_load_captures() {
    const auto [variables, anchor] = closure_variables();
    const std::vector<Body::Capture>& captures = here_->body.captures;
    for (uint32_t i = 0; i < captures.size(); ++i) {
        // Cloning a closure turns a reference that nothing shares into a value.
        const Types types = kMixed | kUndefined | (captures[i].by_reference ? kReference : 0);
        const Known captured = load_cell(add(variables, i * int64_t{sizeof(Value)}), Area::Immutable, types, types);
        put(here_->variable(static_cast<uint32_t>(here_->function.parameters.size()) + i), borrow(captured, anchor));
    }
    return true;
}

}  // namespace tusk::jit
