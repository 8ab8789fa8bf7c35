// Rewriting as a list of small changes, so that all other bytes stay and nested data is never copied.
#pragma once

#include <charconv>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/serial/writer.h"

namespace tusk::serial {

/// Edits are added in the order of their offsets, and do not overlap.
class EditList {
public:
    struct Edit {
        size_t offset;
        size_t size;
        size_t text_offset;
        size_t text_size;
    };

    /// A state of the list that it can go back to.
    struct Mark {
        size_t count;
        ptrdiff_t growth;
    };

    void add(size_t offset, size_t size, std::string_view text) {
        edits_.push_back({offset, size, texts_.view().size(), text.size()});
        texts_.append(text);
        growth_ += static_cast<ptrdiff_t>(text.size() - size);
    }

    /// Starts the edit of a length, whose value is known only after the edits within the text it measures.
    Mark begin_length(size_t offset, size_t digit_count) {
        const Mark before = mark();
        edits_.push_back({offset, digit_count, 0, 0});
        return before;
    }

    /// The size that text of `old_size` bytes has after the edits since `mark`.
    size_t size_after(Mark mark, size_t old_size) const {
        return old_size + static_cast<size_t>(growth_ - mark.growth);
    }

    void end_length(Mark mark, size_t length) {
        constexpr size_t kMostDigits = 20;
        Edit& edit = edits_[mark.count];
        char* const digits = texts_.reserve(kMostDigits);
        edit.text_offset = texts_.view().size();
        edit.text_size = static_cast<size_t>(std::to_chars(digits, digits + kMostDigits, length).ptr - digits);
        texts_.commit(edit.text_size);
        growth_ += static_cast<ptrdiff_t>(edit.text_size - edit.size);
    }

    /// Ends a length that turned out right, leaving its digits as they are.
    void keep_length(Mark mark) { edits_[mark.count].size = 0; }

    Mark mark() const { return {edits_.size(), growth_}; }

    void undo(Mark mark) {
        edits_.resize(mark.count);
        growth_ = mark.growth;
    }

    void clear() {
        undo({});
        texts_.clear();
    }

    const std::vector<Edit>& edits() const { return edits_; }
    std::string_view text(const Edit& edit) const { return texts_.view().substr(edit.text_offset, edit.text_size); }

    std::string apply(std::string_view input) const {
        std::string output;
        output.reserve(size_after({}, input.size()));
        size_t copied = 0;
        for (const Edit& edit : edits_) {
            output.append(input.substr(copied, edit.offset - copied)).append(text(edit));
            copied = edit.offset + edit.size;
        }
        return std::move(output.append(input.substr(copied)));
    }

private:
    std::vector<Edit> edits_;
    StringBuffer texts_;
    ptrdiff_t growth_ = 0;
};

}  // namespace tusk::serial
