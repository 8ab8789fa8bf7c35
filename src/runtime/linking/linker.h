// The state of one class while it is linked.
//
// A variance check may name classes that are not loaded yet. It then becomes an obligation, which is settled when the
// class has all its members and those classes have been autoloaded. Until then scripts cannot see the class, but
// other variance checks can, and the classes autoloaded for it may extend it.
#pragma once

#include <functional>

#include "runtime/errors.h"
#include "runtime/extension_state.h"

namespace tusk::linking {

/// The outcome of a variance check.
enum class Verdict : uint8_t {
    Compatible,
    Incompatible,
    /// It depends on a class that is not loaded.
    Unresolved,
    /// Only a tentative return type is not met.
    Tolerated,
};

/// Leaves an early binding that would need to autoload.
struct TooEarly {};

class Linker {
public:
    enum class Stage : uint8_t { LoadingAncestors, Inheriting, AwaitingObligations, Linked };

    Linker(ClassDecl& source, bool early);
    Linker(const Linker&) = delete;
    Linker& operator=(const Linker&) = delete;
    ~Linker();

    /// Builtins are trusted.
    bool checks_rules() const { return declaration.builtin == nullptr; }
    std::string_view name() const { return cls.display_name(); }
    /// "Class", "Interface", "Trait" or "Enum".
    std::string title() const;
    Location location() const { return {declaration.origin.file, declaration.origin.line}; }
    /// That of the class if `member` is builtin.
    Location location_of(const Origin& member) const {
        return member.file ? Location{member.file, member.line} : location();
    }

    template <class... Args>
    [[noreturn]] void fail_at(Location where, Format<Args...> format, const Args&... args) const {
        report_fatal(Severity::CompileError, fmt::vformat(format, fmt::make_format_args(args...)), where);
    }
    template <class... Args>
    [[noreturn]] void fail(Format<Args...> format, const Args&... args) const {
        fail_at<Args...>(location(), format, args...);
    }
    /// Reported once the class is declared, so that an error handler never meets it half made.
    void deprecate(std::string message, Location where) { deprecations_.emplace_back(std::move(message), where); }

    /// Calls `complain(verdict)` unless `check()` gives Compatible, now or once the classes it needs are loaded.
    template <class Check, class Complain>
    void require(Check check, Complain complain) {
        const Verdict verdict = check();
        if (verdict == Verdict::Compatible) return;
        if (verdict != Verdict::Unresolved) return complain(verdict);
        postpone([check, complain] {
            if (const Verdict last = check(); last != Verdict::Compatible) complain(last);
        });
    }
    /// Notes that `ancestor` must be settled first, if it is still being linked.
    void depend_on(const Class& ancestor);
    /// Autoloads what the obligations need, settles them and declares the class.
    void complete();
    void report_deprecations();

    ClassDecl& declaration;
    Class& cls;
    Stage stage = Stage::LoadingAncestors;
    /// A variance check has counted on this class, so that it can no longer be withdrawn.
    bool is_relied_on = false;

private:
    void postpone(std::function<void()> obligation);
    void load_wanted_classes() const;
    void settle();

    bool is_early_;
    std::vector<std::function<void()>> obligations_;
    std::vector<std::pair<std::string, Location>> deprecations_;
};

/// What the request is linking.
struct LinkingState : ExtensionState {
    std::vector<Linker*> linkers;
    /// The classes that unresolved checks have named, in order.
    std::vector<String*> wanted;
};

/// Of a class that is not declared yet, or null.
Linker* find_linker(std::string_view name);

/// Ends the script for the pending exception, where it is too late to withdraw a class.
[[noreturn]] void fail_uncaught(const Linker& linker, std::string_view circumstance);

}  // namespace tusk::linking
