#include "ui/common/task.h"

#include "core/bytes/error.h"
#include "ui/common/dialogs.h"
#include "ui/common/input_hold.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>
#include <QVBoxLayout>

namespace rowsmith {
namespace {

using namespace std::chrono_literals;

/// It leaves the keyboard where it is, and stays open after Cancel until the work has really stopped.
class ProgressDialog : public QDialog {
public:
    ProgressDialog(QWidget* parent, const QString& label, InputHold& hold)
        : QDialog(parent, Qt::Dialog | Qt::WindowDoesNotAcceptFocus), hold_(hold)
    {
        setAttribute(Qt::WA_ShowWithoutActivating);
        setWindowTitle(QCoreApplication::applicationName());
        auto* const bar = new QProgressBar;
        bar->setRange(0, 0);
        auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        auto* const layout = new QVBoxLayout(this);
        layout->addWidget(plainLabel(label));
        layout->addWidget(bar);
        layout->addWidget(buttons);
        setMinimumWidth(36 * fontMetrics().averageCharWidth());
        hold.spare(*this);
    }

    ~ProgressDialog() override
    {
        if (QApplication::activeWindow() == this) {
            parentWidget()->activateWindow();
        }
    }

    void reject() override { hold_.cancel(); }

private:
    InputHold& hold_;
};

} // namespace

void waitWithProgress(QWidget* parent, const QString& label, std::stop_source stop,
                      const std::function<bool(std::chrono::milliseconds)>& isDoneAfter)
{
    if (isDoneAfter(20ms)) {
        return;
    }
    InputHold hold([&stop] { stop.request_stop(); });
    std::optional<ProgressDialog> dialog;
    QEventLoop waiting;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &waiting, [&] {
        if (isDoneAfter(0ms)) {
            poll.stop();
            waiting.quit();
        }
    });
    poll.start(1ms);
    QTimer::singleShot(100ms, &waiting, [&] { dialog.emplace(parent, label, hold).show(); });
    waiting.exec();
}

bool attempt(QWidget* parent, const QString& failureSummary, const std::function<void()>& action)
{
    try {
        action();
        return true;
    } catch (const Cancelled&) {
        return false;
    } catch (const std::bad_alloc&) {
        showError(parent, failureSummary, QObject::tr("There is not enough memory."));
    } catch (const Error& error) {
        showError(parent, failureSummary, error.what() == error.cause() ? asSentence(error.what()) : error.what());
    } catch (const std::exception& error) {
        showError(parent, failureSummary, error.what());
    }
    return false;
}

} // namespace rowsmith
