#pragma once

#include <QPointer>
#include <QWidget>

#include <functional>

namespace rowsmith {

/// While one lives, the user's input cannot reach the window, though it paints. Keys are kept, shortcuts too, and
/// arrive in order afterwards. Unlike a modal dialog, it loses none of them while the focus moves.
class InputHold {
public:
    /// Escape forgets the keys and calls `cancel`.
    explicit InputHold(std::function<void()> cancel);
    InputHold(const InputHold&) = delete;
    InputHold& operator=(const InputHold&) = delete;
    ~InputHold();

    /// Lets the mouse reach one window.
    void spare(QWidget& window) { spared_ = &window; }
    void cancel();

private:
    friend class HeldInput;

    std::function<void()> cancel_;
    QPointer<QWidget> spared_;
    InputHold* outer_;
};

/// Whether the user is in a dialog or waiting for work, so that nothing else should start by itself.
bool userIsOccupied();

} // namespace rowsmith
