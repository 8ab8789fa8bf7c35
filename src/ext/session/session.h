// The request's session. Its settings are read from the ini settings, which cannot change while it is active.
#pragma once

#include "ext/session/store.h"
#include "ext/standard/system/url_rewriter.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"
#include "runtime/value.h"

namespace tusk::ext::session {

class Session : public ExtensionState {
public:
    Session();

    bool is_active() const { return is_active_; }
    /// False if the settings name a store or format that does not exist.
    static bool is_enabled();
    /// Takes the id from the request if there is none, loads `$_SESSION` and sends the headers.
    bool start();
    /// Opens the store and reads the variables.
    bool load();
    /// Saves the variables and closes.
    void commit();
    void abort();
    bool destroy();
    bool regenerate_id(bool destroy_old);
    /// One that the store does not have yet; null if it finds none.
    Str create_unused_id();
    std::optional<int64_t> collect_garbage();

    /// Null if there is nothing to write, or after a warning.
    Str encode();
    /// Destroys the session if the data is broken.
    bool decode(const String& data);
    void clear_variables();

    /// False, after PHP's warning about "<subject> cannot be changed", while it is active or once headers have gone.
    bool may_change(std::string_view subject, bool needs_headers = true) const;
    /// `message`, and where the session was started.
    std::string with_origin(std::string_view message) const;

    Store& store() { return uses_user_store() ? *user_store : *file_store; }
    bool uses_user_store() const { return user_store && ini().get_string("session.save_handler") == "user"; }

    /// Null until there is one.
    Str id;
    std::unique_ptr<Store> file_store = make_file_store();
    std::unique_ptr<Store> user_store;
    /// Whether `user_store` took the place of `file_store`, and whether a SessionHandler has opened that.
    bool has_parent = false;
    bool is_parent_open = false;
    /// Whether a method of `user_store` is running.
    bool is_in_handler = false;
    bool commits_at_shutdown = false;

private:
    bool open_store();
    bool open_and_read();
    void take_id_from_request();
    void reset_variables();
    void save();
    void announce_id();
    std::string store_description() const;

    /// The reference that `$_SESSION` was made; null before that.
    Ref<Reference> variables_;
    /// As it was read, for `session.lazy_write`.
    Str stored_data_;
    std::string origin_;
    UrlRewriter rewriter_{"session.trans_sid_tags", "session.trans_sid_hosts"};
    bool is_active_ = false;
    bool sends_cookie_ = true;
    /// Whether the id has to travel in URLs.
    bool lacks_cookie_ = false;
};

inline Session& current() { return state<Session>(); }

/// For `session.auto_start`, once the superglobals are there.
void start_automatically();
/// Commits the session after the shutdown functions that have been registered so far.
void commit_at_shutdown();
/// Checks a new value of a "session." setting, with PHP's warnings.
bool accept_setting(std::string_view name, std::string_view value, Ini::Stage stage);

/// False, after a warning that starts with `message`, once output has begun.
bool headers_are_open(std::string_view message);
void send_cookie(const String& id);
/// As `session.cache_limiter` says.
bool send_cache_headers();

}  // namespace tusk::ext::session
