<?php
// A blog's front page: routing, the usual web middleware, Eloquent on SQLite, and Blade.

use App\{Kernel, Post};
use Illuminate\Contracts\Debug\ExceptionHandler;
use Illuminate\Foundation\{Application, Exceptions\Handler};
use Illuminate\Http\Request;
use Illuminate\Support\Facades\Route;

require 'Illuminate/autoload.php';
$base = dirname(__DIR__);
spl_autoload_register(function (string $class) use ($base): void {
    if (str_starts_with($class, 'App\\')) {
        require "$base/app/" . substr($class, strlen('App\\')) . '.php';
    }
});
if (!is_file("$base/blog.sqlite")) {
    require "$base/install.php";
}

$app = new Application($base);
$app->singleton(ExceptionHandler::class, Handler::class);
$app->booted(function (): void {
    Route::middleware('web')->group(function (): void {
        Route::get('/', fn () => view('index', ['posts' => Post::with('author')->orderByDesc('id')->paginate(10)]));
        Route::get('/posts/{post}', fn (Post $post) => $post)->name('show');
    });
    Route::getRoutes()->refreshNameLookups();
});

$kernel = $app->make(Kernel::class);
$response = $kernel->handle($request = Request::capture())->send();
$kernel->terminate($request, $response);
