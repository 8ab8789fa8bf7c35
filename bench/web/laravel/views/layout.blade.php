<!doctype html>
<title>@yield('title') - Blog</title>
<main>@yield('content')</main>
