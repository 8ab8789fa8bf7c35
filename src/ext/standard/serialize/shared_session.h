#pragma once

#include <deque>
#include <utility>
#include <vector>

#include "runtime/extension_state.h"

namespace tusk::ext {

/// The state of calls to serialize(), or to unserialize(). One that a method of Serializable makes joins the session
/// of the call that ran the method, and so goes on with its numbering. Sessions are reused and never freed, so that a
/// fiber that stops halfway leaves nothing dangling.
template <class Session>
class Sessions : public ExtensionState {
public:
    /// One call's share in a session.
    class Share {
    public:
        Share() : all_(state<Sessions>()), offered_(std::exchange(all_.offered, nullptr)) {
            session_ = offered_ && offered_->users > 0 ? offered_ : &all_.unused();
            ++session_->users;
        }
        Share(const Share&) = delete;
        Share& operator=(const Share&) = delete;
        ~Share() {
            if (--session_->users == 0) {
                session_->reset();
                all_.idle_.push_back(session_);
            }
            all_.offered = offered_;
        }

        Session& operator*() const { return *session_; }
        Session* operator->() const { return session_; }
        bool is_only() const { return session_->users == 1; }

    private:
        Sessions& all_;
        Session* offered_;
        Session* session_;
    };

    /// The session that the next call joins, if any.
    Session* offered = nullptr;

private:
    Session& unused() {
        if (idle_.empty()) return sessions_.emplace_back();
        Session& session = *idle_.back();
        idle_.pop_back();
        return session;
    }

    std::deque<Session> sessions_;
    std::vector<Session*> idle_;
};

}  // namespace tusk::ext
