#include "ext/mysqli/client/statement.h"

#include "runtime/errors.h"

namespace tusk::ext::mysql {
namespace {

/// A number is kept in the binding itself.
void bind(MYSQL_BIND& binding, const Statement::Parameter& parameter) {
    const Value& value = parameter.value;
    if (value.is_string()) {
        binding.buffer_type = parameter.is_binary ? MYSQL_TYPE_LONG_BLOB : MYSQL_TYPE_VAR_STRING;
        binding.buffer = value.as_string().data();
        binding.buffer_length = value.as_string().size();
    } else if (value.is_null()) {
        binding.buffer_type = MYSQL_TYPE_NULL;
    } else {
        binding.buffer_type = value.is_float() ? MYSQL_TYPE_DOUBLE : MYSQL_TYPE_LONGLONG;
        binding.length_value = value.is_bool() ? value.is_true() : value.payload();
        binding.buffer = &binding.length_value;
    }
}

}  // namespace

Statement::Statement(std::shared_ptr<Link> link, std::string_view sql) : link_(std::move(link)) {
    link_->begin_command();
    turn_ = link_->turn();
    handle_ = mysql_stmt_init(link_->handle());
    if (!handle_) link_->fail();
    if (mysql_stmt_prepare(handle_, sql.empty() ? "" : sql.data(), sql.size()) == 0) return;
    link_->retire(handle_);
    link_->fail(handle_);
}

Statement::~Statement() {
    try {
        skip_results();
    } catch (const Error&) {   // nobody is left to tell
    } catch (const Unwind&) {  // it stays pending
    }
    link_->retire(handle_);
}

void Statement::begin_command() {
    skip_results();
    // The library detaches its statements when the session ends.
    if (!handle_->mysql) throw_gone_away();
    link_->begin_command(handle_);
    turn_ = link_->turn();
}

void Statement::execute(std::span<const Parameter> parameters, bool uses_cursor) {
    begin_command();
    std::vector<MYSQL_BIND> bindings(parameters.size());
    for (size_t i = 0; i < parameters.size(); ++i) bind(bindings[i], parameters[i]);
    const unsigned long cursor = uses_cursor ? CURSOR_TYPE_READ_ONLY : CURSOR_TYPE_NO_CURSOR;
    mysql_stmt_attr_set(handle_, STMT_ATTR_CURSOR_TYPE, &cursor);
    if (mysql_stmt_bind_param(handle_, bindings.data()) || mysql_stmt_execute(handle_)) link_->fail(handle_);
    open_result();
}

void Statement::open_result() {
    if (link_->status().field_count == 0) return;
    result = std::make_unique<Result>(link_, handle_);
    link_->on_result();
}

bool Statement::next_result() {
    if (!is_current()) return false;
    // Whether more follow is certain only at the end of the rows.
    if (result && result->is_streaming()) result = nullptr;
    if (!link_->has_more_results()) return false;
    result = nullptr;
    if (!link_->next_result()) return false;
    open_result();
    return true;
}

void Statement::skip_results() {
    if (link_->is_calling_back() && is_current()) throw_out_of_sync();
    result = nullptr;
    if (is_current()) link_->skip_results();
}

void Statement::reset() {
    begin_command();
    if (mysql_stmt_reset(handle_)) link_->fail(handle_);
}

}  // namespace tusk::ext::mysql
