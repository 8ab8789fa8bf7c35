#include "ext/standard/bytes.h"
#include "ext/standard/markup.h"
#include "ext/standard/strip_tags.stub.h"
#include "runtime/convert.h"

namespace tusk::ext {
namespace {

class TagStripper {
public:
    /// `allowed` is in lower case, as in "<a><b>".
    TagStripper(const String& text, std::string_view allowed, bool any_opens_tag = false)
        : text_(text), allowed_(allowed), any_opens_tag_(any_opens_tag) {}

    Str run() {
        for (; at_ < text_.size(); ++at_) {
            const char c = text_[at_];
            switch (place_) {
                case Place::Text: in_text(c); break;
                case Place::Tag: in_tag(c); break;
                case Place::Code: in_code(c); break;
                case Place::Declaration: in_declaration(c); break;
                case Place::Comment:
                    if (c == '>' && !quote_ && preceded_by("--")) leave_markup();
                    break;
            }
        }
        return out_.finish();
    }

private:
    enum class Place : uint8_t { Text, Tag, Code, Declaration, Comment };

    bool preceded_by(std::string_view part) const {
        return at_ >= part.size() &&
               ascii::equal_ignoring_case(text_.view().substr(at_ - part.size(), part.size()), part);
    }
    void toggle_quote(char c) {
        if (!quote_ || c == quote_) quote_ = quote_ ? '\0' : c;
    }
    /// Whether a ">" matches a nested "<" or is quoted, and so ends nothing.
    bool absorbs_closing() {
        if (depth_ == 0) return quote_ != '\0';
        --depth_;
        return true;
    }
    void leave_markup() {
        place_ = Place::Text;
        quote_ = '\0';
        tag_.clear();
    }

    void in_text(char c) {
        if (c == '<' && (any_opens_tag_ || !ascii::is_space(text_[at_ + 1]))) {
            place_ = Place::Tag;
            last_ = c;
            tag_ += c;
        } else if (c != '\0' && (c != '>' || !absorbs_closing())) {
            out_.append(c);
        }
    }

    void in_tag(char c) {
        if (c == '\0' || (c == '<' && quote_)) return;
        if (c == '<' && (any_opens_tag_ || !ascii::is_space(text_[at_ + 1]))) {
            ++depth_;
        } else if (c == '>') {
            if (absorbs_closing() || (is_xml_ && preceded_by("-"))) return;
            is_xml_ = false;
            tag_ += c;
            if (!allowed_.empty() && is_allowed()) out_.append(tag_);
            leave_markup();
        } else if ((c == '!' || c == '?') && preceded_by("<")) {
            place_ = c == '!' ? Place::Declaration : Place::Code;
            parentheses_ = 0;
        } else {
            if (c == '"' || c == '\'') toggle_quote(c);
            if (!allowed_.empty()) tag_ += c;
        }
    }

    void in_code(char c) {
        if ((c == '(' || c == ')') && last_ != '"' && last_ != '\'') {
            last_ = c;
            parentheses_ += c == '(' ? 1 : -1;
        } else if (c == '>') {
            if (!absorbs_closing() && parentheses_ == 0 && last_ != '"' && preceded_by("?")) leave_markup();
        } else if ((c == '"' || c == '\'') && !preceded_by("\\")) {
            last_ = last_ == c ? '\0' : c;
            toggle_quote(c);
        } else if (ascii::to_lower(c) == 'l' && at_ > 4 && preceded_by("<?xm")) {
            place_ = Place::Tag;
            is_xml_ = true;
        }
    }

    void in_declaration(char c) {
        if (c == '>') {
            if (!absorbs_closing()) leave_markup();
        } else if ((c == '"' || c == '\'') && !preceded_by("\\")) {
            toggle_quote(c);
        } else if (c == '-' && preceded_by("!-")) {
            place_ = Place::Comment;
        } else if (ascii::to_lower(c) == 'e' && preceded_by("doctyp")) {
            place_ = Place::Tag;
        }
    }

    bool is_allowed() const {
        std::string name;
        for (size_t i = 0; tag_[i] != '>'; ++i) {
            if (ascii::is_space(tag_[i])) {
                if (name.size() > 1) break;
            } else if (tag_[i] != '/' || (tag_[i - 1] != '<' && tag_[i + 1] != '>')) {
                name += ascii::to_lower(tag_[i]);
            }
        }
        return allowed_.find(name + '>') != kNotFound;
    }

    const String& text_;
    std::string_view allowed_;
    /// Whether "<" opens a tag even before a space.
    bool any_opens_tag_;
    size_t at_ = 0;
    Place place_ = Place::Text;
    size_t depth_ = 0;
    int64_t parentheses_ = 0;
    char quote_ = '\0';
    /// The last bracket or quote in PHP code.
    char last_ = '\0';
    bool is_xml_ = false;
    std::string tag_;
    StringBuilder out_;
};

}  // namespace

Str strip_all_tags(const String& text) { return TagStripper(text, "", true).run(); }

static Str php_strip_tags(String& string, const Value& allowed_tags) {
    StringBuilder allowed;
    if (allowed_tags.is_string()) allowed.append(allowed_tags.as_string());
    if (allowed_tags.is_array()) {
        for (const Value& name : allowed_tags.as_array().values()) {
            allowed.append('<');
            append_as_string(allowed, name);
            allowed.append('>');
        }
    }
    if (scan_until(string, 0, [](auto c) { return (c == '<') | (c == 0); }) == string.size()) return string;
    return TagStripper(string, ascii::lowercase(allowed.view())).run();
}

}  // namespace tusk::ext
