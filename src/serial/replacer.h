#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "serial/edits.h"
#include "tusk/serial/tools.h"

namespace tusk::serial {

/// Works out the edits of a substitution. Each `plan_` call discards the last one's edits and notes.
class Replacer {
public:
    /// Throws Error for an empty old text.
    Replacer(const Substitution& substitution, size_t max_depth);

    bool occurs_in(std::string_view text) const { return find(text, 0) != std::string_view::npos; }

    /// Plans for serialized data, and throws Error if it is broken.
    void plan_data(std::string_view data, const Options& options);
    /// Plans for text that may be serialized data. If it is broken data, plans nothing and says what is wrong.
    std::optional<Error> plan_text(std::string_view text);

    const EditList& edits() const { return edits_; }
    const std::vector<Note>& notes() const { return notes_; }

private:
    void start(std::string_view input);
    size_t find(std::string_view text, size_t from) const;
    size_t offset_of(const char* p) const { return static_cast<size_t>(p - input_.data()); }
    Options nested_options(Format format) const;

    void visit_values(Stream& stream, std::string_view data);
    bool visit_nested(std::string_view data, Format format);
    void visit_string(std::string_view token, std::string_view text);
    void visit_escaped_string(std::string_view token, const std::string& text);
    void visit_payload(const Token& token);
    void substitute(std::string_view text);
    void end_length(EditList::Mark mark, size_t old_size);

    Substitution substitution_;
    size_t max_depth_;
    std::string_view input_;
    size_t nesting_ = 0;
    EditList edits_;
    std::vector<Note> notes_;
};

}  // namespace tusk::serial
