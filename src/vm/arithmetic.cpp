#include "vm/arithmetic.h"

namespace tusk::vm {

void append_growing(Value& string, std::string_view text) {
    if (!string.as_string().is_unique()) {
        string = String::concat(string.as_string(), text);
        return;
    }
    // Borrows the count, and gives it back even if memory runs out.
    struct Loan {
        Value& lender;
        Str string;
        ~Loan() { lender.initialize(std::move(string)); }
    } loan{string, Str::adopt(&string.as_string())};
    String::append(loan.string, text);
}

}  // namespace tusk::vm
