#include "base/ascii.h"
#include "compiler/declarations/common.h"
#include "compiler/declarations/members.h"

namespace tusk::compiler {
namespace {

constexpr int kAnyCount = -1;
constexpr uint32_t kAny = TypeDecl::kMixed;
constexpr uint32_t kNoReturnType = 0;
constexpr uint32_t kString = TypeDecl::kString;
constexpr uint32_t kArray = TypeDecl::kArray;
constexpr uint32_t kVoid = TypeDecl::kVoid;

enum class Access : uint8_t { Any, Public, PublicStatic };

struct MagicRule {
    std::string_view name;
    Access access;
    uint32_t result;
    int parameter_count;
    uint32_t parameters[2] = {kAny, kAny};
};

constexpr MagicRule kRules[] = {
    {"__construct", Access::Any, kNoReturnType, kAnyCount},
    {"__destruct", Access::Any, kNoReturnType, 0},
    {"__clone", Access::Any, kVoid, 0},
    {"__get", Access::Public, kAny, 1, {kString}},
    {"__set", Access::Public, kVoid, 2, {kString, kAny}},
    {"__unset", Access::Public, kVoid, 1, {kString}},
    {"__isset", Access::Public, TypeDecl::kBool, 1, {kString}},
    {"__call", Access::Public, kAny, 2, {kString, kArray}},
    {"__callStatic", Access::PublicStatic, kAny, 2, {kString, kArray}},
    {"__toString", Access::Public, kString, 0},
    {"__debugInfo", Access::Public, kArray | TypeDecl::kNull, 0},
    {"__serialize", Access::Public, kArray, 0},
    {"__unserialize", Access::Public, kVoid, 1, {kArray}},
    {"__set_state", Access::PublicStatic, TypeDecl::kObject, 1, {kArray}},
    {"__invoke", Access::Public, kAny, kAnyCount},
    {"__sleep", Access::Public, kArray, 0},
    {"__wakeup", Access::Public, kVoid, 0},
};

std::string spell(uint32_t mask) { return TypeDecl{.mask = mask, .classes = {}}.to_string(); }

class MagicCheck {
public:
    MagicCheck(FileContext& file, const Function& method, const MagicRule& rule, uint32_t line)
        : file_(file), method_(method), rule_(rule), line_(line), class_(current_class_name(file)) {}

    void run() {
        if (rule_.parameter_count != kAnyCount) check_count();
        const bool wants_static = rule_.access == Access::PublicStatic;
        if (method_.is(FunctionFlag::Static) != wants_static)
            reject(wants_static ? "must be static" : "cannot be static");
        if (rule_.access != Access::Any && method_.visibility != Visibility::Public) {
            file_.diagnose(Severity::Warning, line_, "The magic method {}::{}() must have public visibility", class_,
                           *method_.name);
        }
        for (int i = 0; i < rule_.parameter_count; ++i) check_parameter_type(static_cast<size_t>(i));
        if (rule_.result != kAny) check_result();
    }

private:
    [[noreturn]] void reject(std::string_view problem) {
        file_.error(line_, "Method {}::{}() {}", class_, *method_.name, problem);
    }

    void check_count() {
        const auto wanted = static_cast<uint32_t>(rule_.parameter_count);
        if (method_.parameter_count != wanted) {
            if (wanted == 0) reject("cannot take arguments");
            reject(wanted == 1 ? "must take exactly 1 argument" : "must take exactly 2 arguments");
        }
        for (uint32_t i = 0; i < wanted; ++i) {
            if (method_.parameters[i].by_reference) reject("cannot take arguments by reference");
        }
    }

    void check_parameter_type(size_t index) {
        const Parameter& parameter = method_.parameters[index];
        const uint32_t wanted = rule_.parameters[index];
        if (wanted == kAny || (parameter.type.mask & wanted)) return;
        file_.error(line_, "{}::{}(): Parameter #{} (${}) must be of type {} when declared", class_, *method_.name,
                    index + 1, *parameter.name, spell(wanted));
    }

    void check_result() {
        const TypeDecl& type = method_.return_type;
        if (rule_.result == kNoReturnType && type.is_declared()) reject("cannot declare a return type");
        if (method_.is(FunctionFlag::NoDiscard) && (rule_.result == kNoReturnType || rule_.result == kVoid)) {
            file_.error(line_, "Method {}::{} cannot be #[\\NoDiscard]", class_, *method_.name);
        }
        if (!type.is_declared() || type.mask == TypeDecl::kNever) return;
        const bool names_class = !type.classes.empty() || (type.mask & TypeDecl::kStatic);
        if ((type.mask & ~(rule_.result | TypeDecl::kStatic)) || (names_class && rule_.result != TypeDecl::kObject)) {
            file_.error(line_, "{}::{}(): Return type must be {} when declared", class_, *method_.name,
                        spell(rule_.result));
        }
    }

    FileContext& file_;
    const Function& method_;
    const MagicRule& rule_;
    uint32_t line_;
    std::string_view class_;
};

}  // namespace

void check_magic_method(FileContext& file, const Function& method, uint32_t line) {
    for (const MagicRule& rule : kRules) {
        if (ascii::equal_ignoring_case(rule.name, *method.name)) MagicCheck(file, method, rule, line).run();
    }
}

}  // namespace tusk::compiler
