#include "app/window/shell/main_window.h"

#include "app/window/shell/local_machine.h"
#include "app/window/widgets/banner.h"
#include "app/window/widgets/controls.h"
#include "app/window/widgets/theme.h"
#include "core/base/text.h"
#include "core/base/version.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QFileInfo>
#include <QListWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QTimer>

namespace tdr::window {
namespace {

QStringList localFiles(const QMimeData* data)
{
    QStringList paths;
    for (const QUrl& url : data->urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

} // namespace

MainWindow::MainWindow()
    : m_pages(m_entries.size()),
      m_sideBar(new QListWidget),
      m_stack(new QStackedWidget),
      m_openedBanner(new Banner(Banner::Kind::Notice)),
      m_overlayBanner(new Banner(Banner::Kind::Notice))
{
    setAcceptDrops(true);
    m_openedBanner->setObjectName("opened");
    m_overlayBanner->setObjectName("overlaid");
    connect(m_openedBanner->addButton(tdr::tr("Back to this machine")), &QPushButton::clicked, &m_workspace,
            &Workspace::showThisMachine);
    connect(m_overlayBanner->addButton(tdr::tr("Stop comparing")), &QPushButton::clicked, &m_workspace,
            &Workspace::removeOverlays);

    auto* content = column({m_openedBanner, m_overlayBanner, m_stack});
    content->setSpacing(0);
    auto* layout = row({makeSideBar()});
    layout->setSpacing(0);
    layout->addLayout(content, 1);
    setCentralWidget(new QWidget);
    centralWidget()->setLayout(layout);

    makeFileMenu();
    makeViewMenu();
    makeHelpMenu();
    connect(&m_workspace, &Workspace::changed, this, &MainWindow::showOrigin);
    showOrigin();
    // The usual first click may come while the drivers are loading and hold every core, so its page is made now.
    showPage("check")->ensurePolished();
    showPage("start");
    QTimer::singleShot(0, &m_workspace.machine(), &LocalMachine::survey);
    makePagesFrom(0);

    if (!restoreGeometry(QSettings().value("window/geometry").toByteArray()))
        resize(QSize(1280, 800).boundedTo(screen()->availableSize() - QSize(40, 70)));
}

MainWindow::~MainWindow()
{
    m_reader.finish();
    for (Page* each : std::as_const(m_pages)) {
        if (each)
            each->shutDown();
    }
    // The pages use the workspace, which would otherwise be destroyed before them.
    delete takeCentralWidget();
}

Page* MainWindow::showPage(const QString& id)
{
    const auto index = std::ranges::find(m_entries, id, &PageEntry::id) - m_entries.begin();
    m_sideBar->setCurrentRow(int(index));
    currentPage()->setFocus();
    return currentPage();
}

Page* MainWindow::page(qsizetype index)
{
    if (!m_pages[index]) {
        Page* made = m_entries[index].kind.make(m_workspace);
        made->setObjectName(m_entries[index].id);
        made->setAccessibleName(m_entries[index].title);
        connect(made, &Page::pageWanted, this, &MainWindow::showPage);
        m_stack->addWidget(made);
        m_pages[index] = made;
    }
    return m_pages[index];
}

// Making a page and showing it are each a noticeable pause, so pages are made one at a time after the first paint.
void MainWindow::makePagesFrom(qsizetype index)
{
    constexpr int pauseMs = 100;
    QTimer::singleShot(pauseMs, this, [this, index] {
        page(index)->ensurePolished();
        if (index + 1 < m_pages.size())
            makePagesFrom(index + 1);
    });
}

Page* MainWindow::currentPage() const
{
    return static_cast<Page*>(m_stack->currentWidget());
}

QWidget* MainWindow::makeSideBar()
{
    m_sideBar->setObjectName("pages");
    m_sideBar->setAccessibleName(tdr::tr("Pages"));
    m_sideBar->setIconSize({20, 20});
    m_sideBar->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    int widest = 0;
    for (const PageEntry& entry : std::as_const(m_entries)) {
        auto* item = new QListWidgetItem(icon(entry.glyph), entry.title, m_sideBar);
        item->setSizeHint({0, fontMetrics().height() + 24});
        widest = std::max(widest, fontMetrics().horizontalAdvance(entry.title));
    }
    connect(m_sideBar, &QListWidget::currentRowChanged, this, [this](int index) {
        if (index >= 0)
            m_stack->setCurrentWidget(page(index));
    });

    auto* open = makeButton(tdr::tr("Open…"), this, [this] { chooseFindings(Opening::Show); });
    auto* saveButton = makeButton(tdr::tr("Save…"), this, [this] { saveAs(); });
    auto* layout = column({m_sideBar});
    layout->setContentsMargins(8, 12, 8, 12);
    layout->addLayout(row({open, saveButton}));

    auto* bar = new QFrame;
    bar->setObjectName("sideBar");
    bar->setLayout(layout);
    bar->setFixedWidth(std::max(widest + 72, layout->minimumSize().width()));
    return bar;
}

void MainWindow::makeViewMenu()
{
    QMenu* menu = menuBar()->addMenu(tdr::tr("&View"));
    for (int index = 0; index < m_entries.size(); ++index) {
        menu->addAction(m_entries[index].title, QKeySequence(Qt::CTRL | Qt::Key(Qt::Key_1 + index)), this,
                        [this, index] { showPage(m_entries[index].id); });
    }
    menu->addSeparator();
    auto* themes = new QActionGroup(this);
    for (const auto& [theme, title] :
         {std::pair{Theme::System, tdr::tr("&System theme")}, std::pair{Theme::Light, tdr::tr("&Light theme")},
          std::pair{Theme::Dark, tdr::tr("&Dark theme")}}) {
        QAction* action = menu->addAction(title, this, [chosen = theme] { chooseTheme(chosen); });
        action->setCheckable(true);
        action->setChecked(theme == chosenTheme());
        themes->addAction(action);
    }
}

void MainWindow::makeHelpMenu()
{
    QMenu* menu = menuBar()->addMenu(tdr::tr("&Help"));
    menu->addAction(tdr::tr("&About tdrscope"), this, [this] {
        QMessageBox::about(this, tdr::tr("About tdrscope"),
                           tdr::tr("tdrscope %1\n\nFinds a GPU's watchdog limit, and the launch size that stays under "
                                   "it. It never changes a system setting and sends nothing anywhere.\n\n"
                                   "Free software under the GNU General Public License, version 3.")
                               .arg(version()));
    });
    menu->addAction(tdr::tr("About &Qt"), this, [this] { QMessageBox::aboutQt(this); });
}

void MainWindow::showOrigin()
{
    const auto& opened = m_workspace.opened();
    const QString fileName = QFileInfo(opened ? opened->path : m_savePath).fileName();
    setWindowTitle(fileName.isEmpty() ? "tdrscope[*]" : fileName + "[*] – tdrscope");
    setWindowModified(!opened && m_workspace.hasUnsavedMeasurements());

    // A saved file holds nothing that identifies its machine, so even one that looks like ours is marked.
    if (opened) {
        const QString& system = opened->findings.system.description;
        m_openedBanner->showMessage(
            tdr::tr(
                "Another machine's findings, or an earlier run's: %1. Nothing shown was read from this machine now.")
                .arg(system.isEmpty() ? fileName : fileName + " (" + system + ')'));
    } else {
        m_openedBanner->hide();
    }

    QStringList names;
    for (const SavedFindings& each : m_workspace.overlays())
        names << QFileInfo(each.path).fileName();
    if (names.isEmpty())
        m_overlayBanner->hide();
    else
        m_overlayBanner->showMessage(tdr::tr("The charts also show %1.").arg(names.join(", ")));
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    const bool pagesAgree = std::ranges::all_of(m_pages, [](Page* each) { return !each || each->mayClose(); });
    event->setAccepted(pagesAgree && mayDropMeasurements());
    QSettings().setValue("window/geometry", saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (localFiles(event->mimeData()).isEmpty())
        return;
    // Accepting a proposed move would let the file manager delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    openFiles(localFiles(event->mimeData()));
}

} // namespace tdr::window
