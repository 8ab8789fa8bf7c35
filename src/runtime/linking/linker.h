// The state of one class while it is linked.
//
// A variance check may name classes that are not loaded yet. It then becomes an obligation, which is settled when the
// class has all its members and those classes have been autoloaded. Until then scripts cannot see the class, but
// other variance checks can, and the classes autoloaded for it may extend it.
//
// A later request that declares the class with the same ancestors gets the same Class, and with it all the code that
// is specialised for it. Its one obligation is then that the names in the variance checks mean what they did.
#pragma once

#include <functional>

#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/symbols.h"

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

/// Those that a declaration names.
struct Ancestors {
    Class* parent = nullptr;
    std::vector<Class*> traits;
    std::vector<Class*> interfaces;

    bool operator==(const Ancestors&) const = default;
};

/// What linking a class has relied on and reported.
struct Linkage {
    struct Complaint {
        Severity severity;
        std::string message;
        Location where;
    };

    struct Meaning {
        Symbol<Class>* symbol;
        const Class* cls;
    };

    Class* cls = nullptr;
    /// Its own name, which must be free, and then all that it relies on. Made when it is first declared again.
    std::vector<Meaning> meanings;
    std::vector<Complaint> complaints;
    Ancestors ancestors;
    /// The classes that variance checks have looked up.
    std::vector<std::pair<String*, const Class*>> reliances;
    Linkage* older = nullptr;
};

class Linker {
public:
    enum class Stage : uint8_t { LoadingAncestors, Inheriting, AwaitingObligations, Linked };
    enum class Task : uint8_t {
        Link,
        /// Declares a class that an earlier request has linked.
        Redeclare,
        /// Links a class only for the errors.
        Check,
    };

    Linker(Class& made, bool early);
    Linker(const Linker&) = delete;
    Linker& operator=(const Linker&) = delete;
    ~Linker();

    /// Builtins are trusted.
    bool checks_rules() const { return !declaration.builtin && task != Task::Redeclare; }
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
    void complain(Severity severity, std::string message, Location where) {
        record.complaints.push_back({severity, std::move(message), where});
    }
    void deprecate(std::string message, Location where) { complain(Severity::Deprecated, std::move(message), where); }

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

    ClassDecl& declaration;
    Class& cls;
    Stage stage = Stage::LoadingAncestors;
    Task task = Task::Link;
    Linkage record;
    /// A variance check has counted on this class, so that it can no longer be withdrawn.
    bool is_relied_on = false;

private:
    void postpone(std::function<void()> obligation);
    void load_wanted_classes() const;
    void settle();

    bool is_early_;
    std::vector<std::function<void()>> obligations_;
};

/// What the request is linking.
struct LinkingState : ExtensionState {
    std::vector<Linker*> linkers;
    /// The one whose obligations are being settled, if that is not the last.
    Linker* settling = nullptr;
    /// The classes that unresolved checks have named, in order.
    std::vector<String*> wanted;
};

/// Of a class that is not declared yet, or null.
Linker* find_linker(std::string_view name);
/// The class that a variance check sees under a name, or null.
const Class* find_visible(const String& name);
/// Asks for a class to be autoloaded before obligations are settled.
void want(String& name);

/// Ends the script for the pending exception, where it is too late to withdraw a class.
[[noreturn]] void fail_uncaught(const Linker& linker, std::string_view circumstance);

}  // namespace tusk::linking
