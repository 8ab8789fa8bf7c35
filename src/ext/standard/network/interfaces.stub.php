<?php

function net_get_interfaces(): array|false {}
