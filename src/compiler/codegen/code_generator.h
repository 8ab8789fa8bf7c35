// Statements and expressions to bytecode, for one function. The members are defined in the files named below.
//
// `emit_into(node, destination)` leaves an expression's value in a temporary or a variable, or with no destination
// drops it. `value(node)` gives an operand to read it from, which for a variable or constant takes no instruction.
#pragma once

#include "compiler/codegen/assembler.h"
#include "compiler/codegen/constant_folder.h"
#include "compiler/declarations.h"

namespace tusk::compiler {

class CodeGenerator : Assembler {
public:
    CodeGenerator(FileContext& file, Function& function);

    // functions.cpp
    void generate_function(const ast::Function& declaration);
    void generate_initializer(const ast::Node& expression);
    // top_level.cpp
    void generate_script(const ast::Block& root);

private:
    /// Where a test's answer goes: into `destination`, or else a jump to `target` if it is true.
    struct Outcome {
        Operand destination;
        std::optional<Label> target;
        bool negated = false;

        Outcome inverted() const { return {destination, target, !negated}; }
    };

    /// One step of `$a[1]->b`. As in PHP, all keys and names are evaluated before any step is taken.
    struct Link {
        enum class Kind : uint8_t { Dimension, Property, Static, Named, Global };

        Kind kind;
        Operand key;
        uint32_t line;
    };
    struct Path {
        /// The container of the first link; for a static property, its class.
        Operand base;
        std::vector<Link> links;
    };
    /// Where a chain goes when `?->` meets null; made at first need.
    using NullExit = std::optional<Label>;

    struct CallSite {
        const ast::Arguments* arguments = nullptr;
        /// The one argument of a `|>`, already evaluated.
        Operand piped = {};
        /// The text that `assert` gets as its description.
        Operand description = {};
        Operand destination = {};
        ResultUse use = ResultUse::Value;
        /// With ResultUse::Argument, the frame of the enclosing call.
        Operand outer_frame = {};
    };

    /// A statement that `break`, `continue`, `return` and `goto` have to leave in an orderly way.
    struct Enclosure {
        enum class Kind : uint8_t { Loop, Switch, TryWithFinally, Finally };

        Kind kind;
        /// For a `try`, its `finally`.
        Label exit;
        Label next;
        /// What a loop or switch holds; the state of a `finally`, with the pending return value after it.
        Operand temporary;
    };
    struct GotoEnd {
        Label label;
        std::vector<Enclosure> enclosures;
        std::string_view name;
        uint32_t line;
    };

    /// Notes, if CompileOptions::origins asks, that what is emitted during its life comes from a node.
    class OriginScope {
    public:
        OriginScope(CodeGenerator& code, const ast::Node& node) : code_(code), node_(node), first_(code.position()) {}
        OriginScope(const OriginScope&) = delete;
        OriginScope& operator=(const OriginScope&) = delete;
        ~OriginScope() {
            if (std::vector<CodeOrigin>* origins = code_.file_.options.origins) [[unlikely]] {
                origins->push_back({&code_.body(), first_, code_.position(), node_.begin, node_.end});
            }
        }

    private:
        CodeGenerator& code_;
        const ast::Node& node_;
        uint32_t first_;
    };

    template <class... Args>
    [[noreturn]] void error(Format<Args...> format, const Args&... args) {
        file_.error(line, format, args...);
    }

    // expressions.cpp
    Operand value(const ast::Node& node, Operand scratch = {});
    /// A value that later code cannot change: never a variable.
    Operand snapshot(const ast::Node& node);
    void emit_into(const ast::Node& node, Operand destination);
    void emit_unfolded(const ast::Node& node, Operand destination);
    void move(Operand destination, Operand source);
    void free(Operand operand);
    void emit_constant(const ast::Name& name, Operand destination);
    void emit_class_constant(const ast::ClassConstant& node, Operand destination);
    void emit_unary(const ast::Unary& node, Operand destination);
    void emit_binary(const ast::Binary& node, Operand destination);
    void emit_coalesce(const ast::Binary& node, Operand destination);
    void emit_ternary(const ast::Ternary& node, Operand destination);
    void emit_cast(const ast::Cast& node, Operand destination);
    void emit_concatenation(const ast::Binary& node, Operand destination);
    void emit_join(std::span<const ast::Node* const> parts, Operand destination);
    void emit_interpolation(const ast::Interpolation& node, Operand destination);
    Operand class_operand(const ast::Node& node, bool autoloads = true, NullExit* null_exit = nullptr);

    // arrays.cpp
    void emit_array(const ast::Array& node, Operand destination);
    bool try_emit_whole_array(const ast::Array& node, Operand destination);
    void check_pattern(const ast::Array& pattern);
    void destructure(const ast::Array& pattern, Operand source);
    void emit_destructuring(const ast::Assign& node, Operand destination);
    bool try_emit_parallel_assignment(const ast::Array& pattern, const ast::Node& source);

    // conditions.cpp
    void branch(const ast::Node& condition, Label target, bool when) { test(condition, {{}, target, !when}); }
    Operand tested_value(const ast::Node& node);
    void test(const ast::Node& node, const Outcome& outcome);
    Instruction& emit_test(Op op, const Outcome& outcome, Operand b = {}, Operand c = {});
    void settle(const Outcome& outcome, bool answer);
    void test_logical(const ast::Binary& node, const Outcome& outcome);
    void test_comparison(const ast::Binary& node, const Outcome& outcome);
    void test_identical(Operand left, Operand right, const Outcome& outcome);
    void test_presence(const ast::Node& operand, Presence presence, const Outcome& outcome);
    bool try_jump_table(Operand subject, std::span<const std::pair<const ast::Node*, Label>> cases, Label otherwise,
                        bool strict);
    void emit_case_tests(Operand subject, std::span<const std::pair<const ast::Node*, Label>> cases, Label otherwise,
                         bool strict);
    void emit_match(const ast::Match& node, Operand destination);
    void emit_switch(const ast::Switch& node);

    // variables.cpp
    Operand this_operand();
    void need_scope();
    Path prepare(const ast::Node& node, Access access, NullExit* null_exit = nullptr);
    void check_container(const ast::Node& node);
    Path prepare_variable(const ast::Variable& node);
    Path prepare_index(const ast::Index& node, Access access, NullExit* null_exit);
    Path prepare_object(const ast::Node& object, bool nullsafe, Access access, NullExit* null_exit);
    /// Takes the first `count` links for reading, and gives what they lead to.
    Operand read(const Path& path, size_t count, Access access, Operand destination = {});
    /// The same for writing; `use` is for the last of them.
    Operand place(const Path& path, size_t count, Access access, PlaceUse use);
    Operand container_of_last(const Path& path, Access access);
    /// A value that is part of a chain, whose `?->` skips the rest.
    Operand chain_value(const ast::Node& node, Access access, NullExit& null_exit, Operand scratch = {});
    void emit_chain(const ast::Node& node, Access access, Operand destination);
    void close_chain(const NullExit& null_exit, Operand destination);
    Operand quiet_value(const ast::Node& node);

    // assignments.cpp
    void check_writable(const ast::Node& target);
    void emit_assign(const ast::Assign& node, Operand destination);
    void store(const Path& target, Operand source, Operand destination);
    void assign_to(const ast::Node& target, Operand source);
    /// A temporary with a reference to a variable, or what a call returns by reference.
    Operand reference(const ast::Node& node, Operand destination = {});
    void emit_reference_assign(const ast::Assign& node, Operand destination);
    void bind(const Path& target, Operand source, Operand destination);
    void update(const Path& target, Update update, Operand operand, Operand destination);
    void emit_compound_assign(const ast::CompoundAssign& node, Operand destination);
    void emit_coalescing_assign(const ast::CompoundAssign& node, Operand destination);
    void emit_unset(const ast::Node& target);
    using Assembler::bind;

    // calls.cpp
    void emit_call(const ast::Node& node, CallSite site, NullExit& null_exit);
    void emit_call(const ast::Node& node, const CallSite& site);
    void emit_function_call(const ast::Name& name, CallSite site);
    bool try_emit_callback_call(std::string_view builtin, const CallSite& site);
    void reject_intrinsic_result(const ast::Node& node);
    void keep_reference_in(Operand result);
    void emit_assert(const ResolvedName& name, CallSite site);
    void emit_named_call(const ResolvedName& name, const CallSite& site);
    std::optional<Intrinsic> intrinsic_for(const ResolvedName& name, const ast::Arguments& arguments);
    Instruction& emit_intrinsic(Intrinsic intrinsic, const ResolvedName& name, const ast::Arguments& arguments,
                                Operand destination);
    void emit_method_call(const ast::MethodCall& node, const CallSite& site, NullExit& null_exit);
    void emit_static_call(const ast::StaticCall& node, const CallSite& site, NullExit& null_exit);
    bool try_emit_parent_hook_call(const ast::StaticCall& node, const CallSite& site);
    void emit_new(const ast::New& node, Operand destination);
    void emit_pipe(const ast::Binary& node, CallSite site);
    /// `by_value`: the callee is known to take nothing by reference.
    Instruction& finish_call(Operand frame, const CallSite& site, bool by_value = false);
    void pass(const ast::Node& argument, Operand slot, Operand frame, Operand position);
    Operand pack_arguments(std::span<const ast::Argument* const> arguments, Operand frame, uint32_t count);

    // statements.cpp
    void emit_statement(const ast::Node& node);
    void emit_block(const ast::Block& block);
    void emit_if(const ast::If& node);
    void emit_loop(ast::List<> conditions, ast::List<> steps, const ast::Block& block, bool tests_first);
    void emit_foreach(const ast::Foreach& node);
    void emit_global(const ast::Variable& node);
    void emit_static_variable(const ast::StaticVariable& node);

    // control_flow.cpp
    void leave(std::span<const Enclosure> enclosures, Operand keeping = {});
    void emit_break(const ast::Node* depth, bool is_continue);
    void emit_return(const ast::Node* expression);
    void check_return(const ast::Node* expression);
    void emit_try(const ast::Try& node);
    void emit_catches(const ast::Try& node);
    void emit_label(std::string_view name);
    void resolve_gotos();

    // functions.cpp
    void declare_captures(const ast::Function& declaration);
    void assign_promoted(const ast::Function& declaration);
    void emit_closure(const ast::Function& node, Operand destination);
    void emit_yield(const ast::Yield& node, Operand destination);
    void emit_final_return(uint32_t end_line);

    // top_level.cpp
    void emit_top_statement(const ast::Node& node);
    void emit_declaration(const ast::Node& node, bool is_top_level);
    void emit_namespace(const ast::Namespace& node);
    void emit_declare(const ast::Declare& node);
    bool is_first_statement(const ast::Node& node, bool allows_empty) const;
    Operand declare_class(const ast::Class& node, bool is_top_level);

    FileContext& file_;
    Function& function_;
    ConstantFolder folder_;
    const ast::Block* root_ = nullptr;
    std::vector<Enclosure> enclosures_;
    std::vector<GotoEnd> gotos_;
    std::vector<GotoEnd> goto_labels_;
};

// Questions about syntax, in variables.cpp.

/// `$name`, but not `$this`, a superglobal or `$$name`.
bool is_plain_variable(const ast::Node& node);
bool is_variable_named(const ast::Node& node, std::string_view name);
bool is_superglobal(std::string_view name);
/// A variable, element or property.
bool is_variable(const ast::Node& node);
bool is_call(const ast::Node& node);
/// Whether PHP lets code write to a part of what `node` gives.
bool may_have_place(const ast::Node& node);
bool is_pipe(const ast::Node& node);
/// Whether a `?->` in the chain can skip `node`.
bool is_short_circuited(const ast::Node& node);
bool has_references(const ast::Array& pattern);

}  // namespace tusk::compiler
