#pragma once

#include <string>
#include <vector>

#include "runtime/string.h"

namespace tusk::ext {

/// Adds variables to the links and forms of the output, from an output buffer that it starts at first use.
/// Keep one in an ExtensionState.
class UrlRewriter {
public:
    /// The ini settings that list the tags with their attributes, and the hosts that may see the variables.
    UrlRewriter(std::string_view tags_setting, std::string_view hosts_setting)
        : tags_setting_(tags_setting), hosts_setting_(hosts_setting) {}

    void add(const String& name, const String& value);
    void reset() { variables_.clear(); }
    /// With the variables, unless it leads to another host.
    std::string rewrite_url(std::string_view url) const;

private:
    struct Variable {
        std::string query;
        std::string field;
    };

    Str rewrite_output(std::string_view text, bool is_last);
    /// `tag` runs from "<" to ">".
    void rewrite_tag(std::string_view tag, std::string& out) const;
    bool leads_here(std::string_view url) const;

    std::string_view tags_setting_;
    std::string_view hosts_setting_;
    std::vector<Variable> variables_;
    bool is_started_ = false;
    /// The start of a tag whose end is yet to come.
    std::string unfinished_;
};

}  // namespace tusk::ext
