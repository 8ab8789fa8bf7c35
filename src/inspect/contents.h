#pragma once

#include <unordered_set>

#include "runtime/unit.h"

namespace tusk::inspect {

/// All the code and classes of a file, however they are nested.
class Contents {
public:
    struct Code {
        std::string title;
        const Body* body;
    };

    explicit Contents(const Unit& unit);

    std::vector<Code> functions;
    std::vector<ClassDecl*> classes;

private:
    void add_named(const Function& function);
    void add_class(ClassDecl& cls);
    void add_function(const Function* function, const std::string& title);

    std::unordered_set<const void*> seen_;
};

}  // namespace tusk::inspect
