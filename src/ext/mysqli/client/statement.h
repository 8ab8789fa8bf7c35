#pragma once

#include "ext/mysqli/client/result.h"

namespace tusk::ext::mysql {

/// A statement that the server has prepared.
class Statement {
public:
    struct Parameter {
        /// Null, a bool, a number or a string.
        Value value;
        /// The server does not take it for text in the connection's character set.
        bool is_binary = false;
    };

    Statement(std::shared_ptr<Link> link, std::string_view sql);
    Statement(const Statement&) = delete;
    Statement& operator=(const Statement&) = delete;
    ~Statement();

    size_t parameter_count() const { return handle_->param_count; }
    size_t column_count() const { return handle_->field_count; }
    uint64_t id() const { return handle_->stmt_id; }
    /// A result without rows.
    std::unique_ptr<Result> describe() const { return std::make_unique<Result>(nullptr, handle_); }

    /// Drops its pending results first. There must be one value for each parameter.
    void execute(std::span<const Parameter> parameters, bool uses_cursor = false);
    bool has_more_results() const { return is_current() && link_->has_more_results(); }
    /// Drops the current one first.
    bool next_result();
    void skip_results();
    /// Also closes its cursor.
    void reset();

    /// The current one, if it has rows. Once buffered, it may be taken away.
    std::unique_ptr<Result> result;

private:
    bool is_current() const { return link_->turn() == turn_; }
    void begin_command();
    void open_result();

    std::shared_ptr<Link> link_;
    MYSQL_STMT* handle_;
    uint64_t turn_;
};

}  // namespace tusk::ext::mysql
